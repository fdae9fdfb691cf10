"""The tensors that the critic reads. `src/core/features` makes them, for training and inference alike."""

from dataclasses import dataclass
from typing import NamedTuple

from torch import Tensor

INPUT_VERSION = 1
OUTCOMES = ("success", "no-op", "wrong-target", "page-error", "timeout")
# What a single view or line can show.
SIGNS = ("effect", "error", "loading")
TRIGRAM_BUCKETS = 4096


@dataclass(frozen=True)
class Widths:
    """How many numbers describe a view, a line, the action and the whole step."""

    view: int
    line: int
    action: int
    summary: int


class Inputs(NamedTuple):
    before: Tensor  # [views of the whole batch, 3, 32, 32], from 0 to 255
    after: Tensor
    view_numbers: Tensor  # [batch, views, width]
    line_numbers: Tensor  # [batch, lines, width]
    line_trigrams: Tensor  # [batch, lines, trigrams]
    action_numbers: Tensor  # [batch, 1, width]
    summary_numbers: Tensor  # [batch, 1, width]
    intent_trigrams: Tensor  # [batch, 3, trigrams]: target, text, task


class Present(NamedTuple):
    """Which views and lines of a padded batch are real. A single step needs none."""

    views: Tensor
    lines: Tensor
