"""browser-use's actions in the critic's terms."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

from .._types import Json

if TYPE_CHECKING:
    from browser_use import BrowserSession

FINDING_SECONDS = 5


def action_of(name: str, params: Json) -> Json | None:
    """None for what reads the page, handles files or tabs, runs a script or is the user's own."""
    actions: dict[str, Json] = {
        "click": {"type": "click"},
        "input": {"type": "type", "text": params.get("text")},
        "select_dropdown": {"type": "select", "text": params.get("text")},
        "upload_file": {"type": "upload"},
        "scroll": {"type": "scroll", "direction": "down" if params.get("down", True) else "up"},
        "send_keys": {"type": "key", "key": params.get("keys")},
        "navigate": {"type": "navigate", "url": params.get("url")},
        "search": {"type": "navigate"},
        "go_back": {"type": "back"},
        "wait": {"type": "wait"},
    }
    return actions.get(name)


def secret_fields(action: Json, sensitive_data: Json | None) -> list[str]:
    """The fields that hold a placeholder, which is not what the page will be given."""
    names = {
        name for key, value in (sensitive_data or {}).items() for name in (value if isinstance(value, dict) else [key])
    }
    texts = {field: action.get(field) or "" for field in ["text", "key", "url"]}
    return [field for field, text in texts.items() if names and (text in names or "<secret>" in text)]


async def place_of(session: "BrowserSession", kind: str, params: Json) -> Json:
    """Where the action aims. Nothing, if that cannot be found: browser-use tells the agent why."""
    if params.get("index") is None:
        return _point_of(session, params)
    place: Json = {}
    with suppress(Exception):
        async with asyncio.timeout(FINDING_SECONDS):
            node = await session.get_element_by_index(params["index"])
            if node is None:
                return {}
            place["target"] = node.ax_node and node.ax_node.name
            cdp = await session.cdp_client_for_node(node)
            # browser-use would scroll to it, and that scroll would pass for the action's effect.
            if kind != "scroll":
                scroll = cdp.cdp_client.send.DOM.scrollIntoViewIfNeeded
                await scroll(params={"backendNodeId": node.backend_node_id}, session_id=cdp.session_id)
            # A frame of another process has coordinates of its own.
            if node.target_id == session.agent_focus_target_id:
                box = await session.get_element_coordinates(node.backend_node_id, cdp)
                place["box"] = box and [box.x, box.y, box.width, box.height]
    return place


def _point_of(session: "BrowserSession", params: Json) -> Json:
    x, y = params.get("coordinate_x"), params.get("coordinate_y")
    if x is None or y is None:
        return {}
    shown, real = session.llm_screenshot_size, session._original_viewport_size
    return {"x": x * real[0] / shown[0], "y": y * real[1] / shown[1]} if shown and real else {"x": x, "y": y}
