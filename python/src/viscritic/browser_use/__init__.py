"""Judges each action of a browser-use agent, and puts the verdict in its next prompt."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack, cast

from .._aio import AsyncCritic, AsyncWatcher
from .._errors import CriticError
from .._requests import option_params
from .._types import Json, Verdict, WatchOptions
from ._actions import action_of, place_of, secret_fields

if TYPE_CHECKING:
    from browser_use import ActionResult, Agent, BrowserSession

__all__ = ["watch_agent"]


@asynccontextmanager
async def watch_agent(
    agent: "Agent[Any, Any]", critic: AsyncCritic | None = None, **options: Unpack[WatchOptions]
) -> AsyncIterator[list[Verdict]]:
    """Judges what the agent does inside the block, and gives the list that the verdicts are added to.

    async with watch_agent(agent) as verdicts:
        await agent.run()
    """
    if not hasattr(agent, "multi_act"):
        message = "watch_agent takes an Agent of browser-use 0.13: pip install 'browser-use>=0.13,<1'"
        raise CriticError("bad-input", message)
    option_params(options)
    async with AsyncExitStack() as stack:
        if critic is None:
            critic = AsyncCritic()
            stack.push_async_callback(critic.close)
        # Several agents may share their tools, so those stay as they are.
        judged = _JudgedTools(agent, critic, options)
        stack.push_async_callback(judged.detach)
        stack.callback(setattr, agent, "tools", agent.tools)
        agent.tools = cast(Any, judged)
        yield judged.verdicts


def _with_line(result: "ActionResult", line: str) -> "ActionResult":
    """The prompt shows a result's memory, or else its content."""
    content = None if result.include_extracted_content_only_once else result.extracted_content
    memory = "\n".join(filter(None, [result.long_term_memory or content, line]))
    return result.model_copy(update={"long_term_memory": memory})


class _JudgedTools:
    def __init__(self, agent: "Agent[Any, Any]", critic: AsyncCritic, options: WatchOptions) -> None:
        self.verdicts: list[Verdict] = []
        self._agent = agent
        self._tools = agent.tools
        self._critic = critic
        self._options = options
        self._watcher: AsyncWatcher | None = None
        self._address: str | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._tools, name)

    async def act(self, action: Any, browser_session: "BrowserSession", **rest: Any) -> "ActionResult":
        act = partial(self._tools.act, action=action, browser_session=browser_session, **rest)
        calls = [call for call in action.model_dump(exclude_unset=True).items() if call[1] is not None]
        meant = action_of(*calls[0]) if calls else None
        if meant is None:
            return await act()
        params = calls[0][1]
        results: list[ActionResult] = []

        async def perform() -> None:
            results.append(await act())

        secrets = secret_fields(meant, rest.get("sensitive_data"))
        meant |= dict.fromkeys(secrets) | await place_of(browser_session, meant["type"], params)
        try:
            verdict = await self._judge(browser_session, meant, perform, is_in_new_tab=bool(params.get("new_tab")))
            self.verdicts.append(verdict)
            # The rest of the line may quote a part of the secret, which browser-use's filter would not know.
            line = verdict.text.partition(". ")[0] + "." if secrets else verdict.text
        except CriticError as error:
            logging.getLogger("viscritic").warning("An action was not judged: %s", error)
            line = error.text
            if error.code == "capture-failed":
                await self.detach()
        result = results[0] if results else await act()
        # browser-use's own error says more, and such an action may not have run at all.
        return result if result.error else _with_line(result, line)

    async def detach(self) -> None:
        watcher, self._watcher = self._watcher, None
        if watcher:
            await watcher.close()

    async def _judge(
        self, session: "BrowserSession", action: Json, perform: Callable[[], Awaitable[None]], is_in_new_tab: bool
    ) -> Verdict:
        if self._watcher is None or self._address != session.cdp_url:
            await self.detach()
            self._address = session.cdp_url
            self._watcher = self._critic.watch(self._address or "", **self._options)
        profile = session.browser_profile
        if profile.dom_highlight_elements:
            await session.remove_highlights()
        # The marks that it paints round an element would pass for the action's effect.
        highlights, profile.highlight_elements = profile.highlight_elements, False
        try:
            task = self._options.get("task") or self._agent.task
            # It opens an address in a blank tab, if it has one.
            tab = None if is_in_new_tab else session.agent_focus_target_id
            return (await self._watcher.step(action, perform, task=task, tab=tab)).verdict
        finally:
            profile.highlight_elements = highlights
