import inspect
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Self, Unpack

from ._child import Child
from ._errors import CriticError
from ._requests import TIMEOUT_SECONDS, Attachment, load_params, score_params
from ._types import Action, Picture, StepResult, Value, Verdict, WatchOptions


class Watcher:
    """Judges the actions of whoever drives a Chromium. `Critic.watch` makes one."""

    def __init__(self, attachment: Attachment) -> None:
        self._attachment = attachment

    def step(self, action: Action, perform: Callable[[], Value], **options: Unpack[WatchOptions]) -> StepResult[Value]:
        """Runs `perform` exactly once, in this thread, and judges what came of it. Its errors pass through."""
        child = self._attachment.child
        with self._attachment.step(action, perform, options) as (begin, finish):
            child.ask("begin", begin).result()
            value = perform()
            if inspect.iscoroutine(value):
                value.close()
                raise CriticError("bad-input", "The action is a coroutine, and has not run. Use AsyncCritic for it.")
            return StepResult.from_json(child.ask("finish", finish).result(), value)

    def close(self) -> None:
        """Detaches. The browser lives on."""
        with suppress(CriticError):
            self._attachment.child.ask("detach", self._attachment.name).result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Critic:
    """Loads the critic in a child process. `timeout` is how many seconds that process may hang before it is ended."""

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        threshold: float | None = None,
        threads: int | None = None,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        params = load_params(model, threshold, threads)
        self._child = Child(timeout)
        try:
            loaded = self._child.ask("load", params).result()
        except BaseException:
            self.close()
            raise
        self.backend: str = loaded["backend"]
        self.threshold: float = loaded["threshold"]

    def score(self, before: Picture, after: Picture, action: Action, task: str | None = None) -> Verdict:
        """Judges an action from two pictures."""
        return Verdict.from_json(self._child.ask("score", score_params(before, after, action, task)).result())

    def watch(self, address: str, **options: Unpack[WatchOptions]) -> Watcher:
        """Attaches to a Chromium by its DevTools address, which begins with http:// or ws://."""
        attachment = Attachment(self._child, address, options)
        try:
            self._child.ask("attach", attachment.attach_params).result()
        except BaseException:
            self._child.tell("detach", attachment.name)
            raise
        return Watcher(attachment)

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
