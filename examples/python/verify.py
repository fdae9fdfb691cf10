"""Keeps one critic running and asks it about each step.

python3 examples/python/verify.py before.png after.png 'click the Save button'
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any


class Critic:
    """Speaks to `viscritic score - --json`: one line in, one line out."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            ["viscritic", "score", "-", "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def score(self, before: Path, after: Path, action: str) -> dict[str, Any]:
        assert self._process.stdin and self._process.stdout
        step = {"before": str(before), "after": str(after), "action": action}
        print(json.dumps(step), file=self._process.stdin, flush=True)
        line = self._process.stdout.readline()
        if not line:
            raise RuntimeError("The critic has stopped.")
        answer = json.loads(line)
        if "error" in answer:
            raise ValueError(answer["error"])
        verdict: dict[str, Any] = answer["verdict"]
        return verdict

    def close(self) -> None:
        self._process.communicate()


def main() -> None:
    before, after, action = sys.argv[1:]
    critic = Critic()
    try:
        # The second step shows what a dead click looks like: the same picture again.
        for picture in (after, before):
            verdict = critic.score(Path(before), Path(picture), action)
            print(f"{verdict['outcome']}: {verdict['reason']}")
    finally:
        critic.close()


if __name__ == "__main__":
    main()
