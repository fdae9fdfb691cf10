"""Did the agent's action work? A client of VisCritic, which runs in a child process."""

from ._aio import AsyncCritic, AsyncWatcher
from ._blocking import Critic, Watcher
from ._errors import CriticError
from ._types import (
    Action,
    Attention,
    Changes,
    Evidence,
    Expectation,
    Outcome,
    Picture,
    Region,
    StepResult,
    Verdict,
    WatchOptions,
)

__all__ = [
    "Action",
    "AsyncCritic",
    "AsyncWatcher",
    "Attention",
    "Changes",
    "Critic",
    "CriticError",
    "Evidence",
    "Expectation",
    "Outcome",
    "Picture",
    "Region",
    "StepResult",
    "Verdict",
    "WatchOptions",
    "Watcher",
]
