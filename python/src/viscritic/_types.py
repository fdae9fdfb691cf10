import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, Literal, Self, TypeAlias, TypedDict, TypeVar

Value = TypeVar("Value")
Json: TypeAlias = dict[str, Any]

Outcome: TypeAlias = Literal["success", "no-op", "wrong-target", "page-error", "timeout"]
#: Words such as "click the Save button", or fields such as {"type": "click", "x": 412, "y": 88}.
Action: TypeAlias = str | Mapping[str, Any]
#: A path, the bytes of a PNG, JPEG or WebP file, or {"data": RGBA bytes, "width": ..., "height": ...}.
Picture: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | Mapping[str, Any]


class Expectation(TypedDict, total=False):
    appears: str
    disappears: str
    url: str


class WatchOptions(TypedDict, total=False):
    """Given to a watcher, or to one step, where they replace the watcher's."""

    task: str | None
    expect: Expectation | None
    record: str | os.PathLike[str] | None
    tab: str | None
    mask: Sequence[Mapping[str, float]] | None
    screenshot: Mapping[str, int] | None
    deadline_ms: float | None
    quiet_ms: float | None
    patience_ms: float | None
    observe_ms: float | None


@dataclass(frozen=True)
class Changes:
    added: list[str]
    removed: list[str]
    url: str | None = None
    hit: str | None = None


@dataclass(frozen=True)
class Region:
    x: float
    y: float
    width: float
    height: float
    weight: float


@dataclass(frozen=True)
class Attention:
    rows: int
    cols: int
    weights: list[float]
    magnitude: list[float]


@dataclass(frozen=True)
class Evidence:
    source: str
    detail: str


@dataclass(frozen=True)
class Verdict:
    ok: bool
    success: float
    progress: float
    outcome: Outcome
    outcomes: dict[Outcome, float]
    #: When false, do not act on this verdict without another look.
    sure: bool
    reason: str
    changes: Changes
    regions: list[Region]
    attention: Attention = field(repr=False)
    evidence: list[Evidence]
    #: One short line for the agent's language model.
    text: str = field(repr=False)

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        parts: Json = {
            "changes": Changes(**fields["changes"]),
            "regions": [Region(**region) for region in fields["regions"]],
            "attention": Attention(**fields["attention"]),
            "evidence": [Evidence(**evidence) for evidence in fields["evidence"]],
        }
        return cls(**(fields | parts))

    def to_json(self) -> Json:
        """The verdict as the command line and the JavaScript package give it."""
        return asdict(self, dict_factory=lambda items: {k: v for k, v in items if v is not None and k != "text"})


@dataclass(frozen=True)
class StepResult(Generic[Value]):
    verdict: Verdict
    #: What the action returned.
    value: Value
    #: The verdict on the two frames alone.
    pixels: Verdict = field(repr=False)
    #: The action as it was read.
    action: Json
    #: False if the deadline came first.
    settled: bool
    #: False only if the action provably did not get through, so that repeating it cannot do anything twice.
    may_have_landed: bool
    may_have_submitted: bool
    #: A short hash of the page's address, text, fields and scroll position afterwards.
    state: str | None

    @classmethod
    def from_json(cls, fields: Json, value: Value) -> Self:
        return cls(
            verdict=Verdict.from_json(fields["verdict"]),
            value=value,
            pixels=Verdict.from_json(fields["pixels"]),
            action=fields["action"],
            settled=fields["settled"],
            may_have_landed=fields["mayHaveLanded"],
            may_have_submitted=fields["mayHaveSubmitted"],
            state=fields.get("state"),
        )
