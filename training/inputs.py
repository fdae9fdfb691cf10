"""The tensors that the critic reads. `src/core/features` makes them, for training and inference alike."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from torch import Tensor

SCHEMA = json.loads(Path(__file__).with_name("schema.json").read_text())
INPUT_VERSION: int = SCHEMA["input"]
# The names of the numbers that describe a view, a line, the action and the whole step.
COLUMNS: dict[str, list[str]] = SCHEMA["pixels"]["columns"]
MEANING_WIDTH: int = SCHEMA["pixels"]["meaningWidth"]
OUTCOMES = ("success", "no-op", "wrong-target", "page-error", "timeout")
# What a single view or line can show.
SIGNS = ("effect", "error", "loading")


@dataclass(frozen=True)
class Widths:
    """How many numbers describe a view, a line, the action and the whole step."""

    view: int
    line: int
    action: int
    summary: int


WIDTHS = Widths(**{table: len(names) for table, names in COLUMNS.items()})


class Inputs(NamedTuple):
    before: Tensor  # [views of the whole batch, 3, 32, 32], from 0 to 255
    after: Tensor
    view_numbers: Tensor  # [batch, views, width]
    line_numbers: Tensor  # [batch, lines, width]
    line_texts: Tensor  # [batch, lines, width]: the text encoder's vectors, or zeros
    action_numbers: Tensor  # [batch, 1, width]
    summary_numbers: Tensor  # [batch, 1, width]
    intent_texts: Tensor  # [batch, 3, width]: target, text, task


class Present(NamedTuple):
    """Which views and lines of a padded batch are real. A single step needs none."""

    views: Tensor
    lines: Tensor
