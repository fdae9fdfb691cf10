"""What the blocking and the asyncio form both send."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ._child import Child
from ._errors import CriticError
from ._types import Action, Json, Picture, WatchOptions

TIMEOUT_SECONDS = 60


def _from_here(value: object) -> object:
    """The child does not follow this process from one working folder to the next."""
    is_path = isinstance(value, str) and value.strip() and not value.startswith("file://")
    return os.path.abspath(str(value)) if is_path else value


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def load_params(model: str | os.PathLike[str] | None, threshold: float | None, threads: int | None) -> Json:
    if model == "siglip":
        raise CriticError("bad-model", "The SigLIP model is not in the Python package. Use the command line for it.")
    return _given({"model": _from_here(model), "threshold": threshold, "threads": threads})


def score_params(before: Picture, after: Picture, action: Action, task: str | None) -> Json:
    return _given({"before": _from_here(before), "after": _from_here(after), "action": action, "task": task})


def option_params(options: WatchOptions) -> Json:
    if unknown := sorted(options.keys() - WatchOptions.__optional_keys__):
        known = ", ".join(sorted(WatchOptions.__optional_keys__))
        raise CriticError("bad-input", f"There is no option {unknown[0]}. The options are {known}.")
    return {
        re.sub("_(.)", lambda found: found[1].upper(), name): _from_here(value) if name == "record" else value
        for name, value in options.items()
    }


class Attachment:
    """One watcher in the child."""

    def __init__(self, child: Child, address: str, options: WatchOptions) -> None:
        self.child = child
        self.name = {"watcher": next(child.numbers)}
        self.attach_params = self.name | {"address": address}
        self._options = option_params(options)

    @contextmanager
    def step(self, action: Action, perform: object, options: WatchOptions) -> Iterator[tuple[Json, Json]]:
        """Gives the parameters of `begin` and of `finish`. A step that does not get to its end is abandoned."""
        if not callable(perform):
            raise CriticError("bad-input", "A step needs a function that performs the action.")
        name = {"step": next(self.child.numbers)}
        try:
            yield self.name | name | {"action": action, "options": _given(self._options | option_params(options))}, name
        except BaseException:
            self.child.tell("abandon", name)
            raise
