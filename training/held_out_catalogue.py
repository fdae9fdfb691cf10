"""Prints the messages that the live test pages take from Wagtail's catalogues (BSD-3-Clause). Never train on them."""

import gettext
import hashlib
import json
import re
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

REQUIREMENT = "wagtail==8.1.1"
PLACEHOLDER = re.compile(r"%\(\w+\)s|%s|\{\w*\}")


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def messages_in(wheel: Path) -> dict[str, str]:
    """Every message and translation, under its fingerprint."""
    texts: list[object] = []
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if name.endswith(".mo"):
                catalogue = vars(gettext.GNUTranslations(archive.open(name)))["_catalog"]
                texts += [*catalogue, *catalogue.values()]
    plain = (PLACEHOLDER.sub("{}", text).strip() for text in texts if isinstance(text, str))
    return {fingerprint(text): text for text in plain}


def main() -> None:
    wanted: dict[str, dict[str, str]] = json.loads(Path(sys.argv[1]).read_text())
    with tempfile.TemporaryDirectory() as folder:
        download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--dest", folder, REQUIREMENT]
        subprocess.run(download, check=True, stdout=sys.stderr)
        messages = messages_in(next(Path(folder).iterdir()))
    print(
        json.dumps(
            {language: {key: messages[mark] for key, mark in marks.items()} for language, marks in wanted.items()}
        )
    )


if __name__ == "__main__":
    main()
