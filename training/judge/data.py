"""Reads the tables that `lab/live/prepare.ts` made."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from training.inputs import OUTCOMES


class Tables(NamedTuple):
    """The first column of a line or a control is 1 if the row is real."""

    step: Tensor  # [batch, columns]
    lines: Tensor  # [batch, lines, 1 + columns]
    controls: Tensor  # [batch, controls, 1 + columns]

    def take(self, rows: Tensor) -> "Tables":
        return Tables(*(table[rows] for table in self))


@dataclass
class Steps:
    schema: dict[str, list[str]]
    ids: list[str]
    sources: dict[str, Tensor]  # Which rows come from "apps", from generated "pages" and from "written" ones
    tables: Tables
    right: Tensor  # For each outcome: 2 for the most fitting, 1 for others that count as right
    allowed: Tensor  # The outcomes that no fact rules out

    @property
    def worked(self) -> Tensor:
        return self.right[:, 0] > 0


def load_steps(index: Path) -> Steps:
    about = json.loads(index.read_text())
    schema, rows = about["schema"], about["rows"]
    numbers = torch.from_numpy(np.fromfile(index.with_suffix(".f32"), np.float32)).reshape(len(rows), -1)
    line_shape = about["mostLines"], 1 + len(schema["line"])
    control_shape = about["mostControls"], 1 + len(schema["control"])
    sizes = [len(schema["step"]), line_shape[0] * line_shape[1], control_shape[0] * control_shape[1]]
    step, lines, controls, right, allowed = numbers.split([*sizes, len(OUTCOMES), len(OUTCOMES)], 1)
    tables = Tables(step, lines.unflatten(1, line_shape), controls.unflatten(1, control_shape))
    sources = {name: torch.tensor([row["app"] == name for row in rows]) for name in ("pages", "written")}
    sources["apps"] = ~(sources["pages"] | sources["written"])
    return Steps(schema, [row["id"] for row in rows], sources, tables, right, allowed > 0)


def columns_in(names: list[str], *groups: str) -> Tensor:
    """1 for each column whose name begins with one of the groups."""
    return torch.tensor([float(name.startswith(groups)) for name in names])


def without(tables: Tables, schema: dict[str, list[str]], lines: Tensor, signals: Tensor) -> Tables:
    """Takes the page's lines, or the page's and the browser's signals, from the steps that the two masks mark."""
    no_lines, no_signals = lines.float()[:, None], signals.float()[:, None]
    absent = no_lines * columns_in(schema["step"], "lines.") + no_signals * columns_in(
        schema["step"], "page.", "browser."
    )
    return Tables(
        tables.step * (1 - absent),
        tables.lines * (1 - no_lines[..., None]),
        tables.controls * (1 - no_signals[..., None]),
    )
