import asyncio
import inspect
import os
from collections.abc import Awaitable, Callable, Generator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Self, Unpack, overload

from ._child import Child
from ._errors import CriticError
from ._requests import TIMEOUT_SECONDS, Attachment, load_params, score_params
from ._types import Action, Json, Picture, StepResult, Value, Verdict, WatchOptions


async def _ask(child: Child, method: str, params: Json) -> Json:
    return await asyncio.wrap_future(child.ask(method, params))


class AsyncWatcher:
    """`Watcher` for asyncio. It attaches when it is awaited or entered."""

    def __init__(self, critic: "AsyncCritic", attachment: Attachment) -> None:
        self._critic = critic
        self._attachment = attachment
        self._attaching: Future[Json] | None = None

    @overload
    async def step(
        self, action: Action, perform: Callable[[], Awaitable[Value]], **options: Unpack[WatchOptions]
    ) -> StepResult[Value]: ...

    @overload
    async def step(
        self, action: Action, perform: Callable[[], Value], **options: Unpack[WatchOptions]
    ) -> StepResult[Value]: ...

    async def step(
        self, action: Action, perform: Callable[[], Any], **options: Unpack[WatchOptions]
    ) -> StepResult[Any]:
        """Runs `perform` exactly once, awaits it if need be, and judges what came of it. Its errors pass through."""
        await self
        child = self._attachment.child
        with self._attachment.step(action, perform, options) as (begin, finish):
            await _ask(child, "begin", begin)
            given = perform()
            value = await given if inspect.isawaitable(given) else given
            return StepResult.from_json(await _ask(child, "finish", finish), value)

    async def close(self) -> None:
        """Detaches. The browser lives on."""
        with suppress(CriticError):
            await _ask(self._attachment.child, "detach", self._attachment.name)

    async def __aenter__(self) -> Self:
        await self._critic
        child = self._attachment.child
        self._attaching = self._attaching or child.ask("attach", self._attachment.attach_params)
        try:
            await asyncio.wrap_future(self._attaching)
        except BaseException:
            self._attaching = None
            child.tell("detach", self._attachment.name)
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()


class AsyncCritic:
    """`Critic` for asyncio. It begins to load at once, and is ready when it has been awaited or entered."""

    backend: str
    threshold: float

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
            self._loading = self._child.ask("load", params)
        except BaseException:
            self._child.close()
            raise

    async def score(self, before: Picture, after: Picture, action: Action, task: str | None = None) -> Verdict:
        """Judges an action from two pictures."""
        await self
        return Verdict.from_json(await _ask(self._child, "score", score_params(before, after, action, task)))

    def watch(self, address: str, **options: Unpack[WatchOptions]) -> AsyncWatcher:
        """A watcher of the Chromium with this DevTools address, which begins with http:// or ws://."""
        return AsyncWatcher(self, Attachment(self._child, address, options))

    async def close(self) -> None:
        await asyncio.to_thread(self._child.close)

    async def __aenter__(self) -> Self:
        try:
            return await self
        except BaseException:
            await self.close()
            raise

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __await__(self) -> Generator[Any, None, Self]:
        return self._loaded().__await__()

    async def _loaded(self) -> Self:
        try:
            loaded = await asyncio.wrap_future(self._loading)
        except CriticError:
            await self.close()
            raise
        self.backend, self.threshold = loaded["backend"], loaded["threshold"]
        return self
