"""Reads the steps that `lab/prepare` turned into tensors."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from training.inputs import Inputs, Present, Widths

PER_VIEW = ("before", "after", "view_numbers", "on_effect", "view_signs")
PER_LINE = ("line_numbers", "line_texts", "line_signs")
PER_STEP = ("action_numbers", "summary_numbers", "intent_texts", "outcome", "progress")


class Batch(NamedTuple):
    inputs: Inputs
    present: Present
    outcome: Tensor
    progress: Tensor  # NaN where it is not known
    on_effect: Tensor  # The mask m of equation 13
    signs: Tensor  # For each view and then each line; NaN where it is not known


@dataclass
class Step:
    id: str
    tensors: dict[str, Tensor]


def load_steps(index: Path) -> list[Step]:
    steps = []
    for shard in json.loads(index.read_text())["shards"]:
        tensors = load_file(index.parent / shard["file"])
        parts = {name: tensors[name].split(tensors["views"].tolist()) for name in PER_VIEW}
        parts |= {name: tensors[name].split(tensors["lines"].tolist()) for name in PER_LINE}
        parts |= {name: tensors[name].unbind() for name in PER_STEP}
        steps += [Step(id_, {name: part[i] for name, part in parts.items()}) for i, id_ in enumerate(shard["ids"])]
    return steps


def widths_of(step: Step) -> Widths:
    return Widths(*(step.tensors[f"{name}_numbers"].shape[-1] for name in ("view", "line", "action", "summary")))


def collate(steps: Sequence[Step], device: torch.device) -> Batch:
    def each(name: str) -> list[Tensor]:
        return [step.tensors[name] for step in steps]

    def padded(name: str) -> Tensor:
        return pad_sequence(each(name), batch_first=True).to(device)

    def stacked(name: str) -> Tensor:
        return torch.stack(each(name)).to(device)

    def pixels(name: str) -> Tensor:
        return torch.cat(each(name)).to(device).contiguous(memory_format=torch.channels_last).float()

    def present(name: str) -> Tensor:
        counts = torch.tensor([len(rows) for rows in each(name)], device=device)
        return torch.arange(int(counts.max()), device=device) < counts[:, None]

    inputs = Inputs(
        pixels("before"),
        pixels("after"),
        padded("view_numbers"),
        padded("line_numbers"),
        padded("line_texts"),
        stacked("action_numbers"),
        stacked("summary_numbers"),
        stacked("intent_texts"),
    )
    mask = Present(present("view_numbers"), present("line_numbers"))
    signs = torch.cat([padded("view_signs"), padded("line_signs")], 1)
    return Batch(inputs, mask, stacked("outcome").long(), stacked("progress"), padded("on_effect"), signs)


def shuffled_batches(steps: Sequence[Step], size: int, seed: int) -> list[list[Step]]:
    order = np.random.default_rng(seed).permutation(len(steps))
    return [[steps[i] for i in order[start : start + size]] for start in range(0, len(order), size)]


def ordered_batches(steps: Sequence[Step], device: torch.device, size: int = 64) -> Iterator[Batch]:
    for start in range(0, len(steps), size):
        yield collate(steps[start : start + size], device)
