"""Looks for properties that only failures have: probes that lack what an outcome depends on must be near chance."""

import zlib
from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from training.data import Step
from training.inputs import OUTCOMES
from training.layers import mlp
from training.validation import area_under_curve

MOST_STEPS = 6000
UPDATES = 60
LEAST_OF_CLASS = 10

PROBES: dict[str, Callable[[dict[str, Tensor]], Tensor]] = {
    "the action and the task": lambda step: torch.cat([step["action_numbers"][0], step["intent_texts"].flatten()]),
    # The first view is the whole screen.
    "the before frame": lambda step: functional.avg_pool2d(step["before"][0] / 255, 4).flatten(),
}


def held_out_scores(rows: Tensor, worked: Tensor, held: Tensor) -> Tensor:
    rows = (rows - rows.mean(0)) / (rows.std(0) + 0.1)
    probe = mlp(rows.shape[1], 32, 1)
    optimizer = torch.optim.AdamW(probe.parameters(), 3e-3, weight_decay=0.1)
    for _ in range(UPDATES):
        optimizer.zero_grad()
        torch.autograd.backward(functional.binary_cross_entropy_with_logits(probe(rows[~held])[:, 0], worked[~held]))
        optimizer.step()
    scores: Tensor = probe(rows[held])[:, 0].detach()
    return scores


def report_leaks(steps: Sequence[Step]) -> list[str]:
    """The AUC of each probe on held-out episodes, against all failures and against wrong targets."""
    # Where nothing changed no words are encoded, which tells of the after frame and not of the words.
    chosen = [step for step in steps if step.tensors["intent_texts"].any()]
    chosen = chosen[:: len(chosen) // MOST_STEPS + 1]
    outcomes = torch.tensor([int(step.tensors["outcome"]) for step in chosen])
    held = torch.tensor(
        [zlib.crc32("/".join(step.id.split("/")[:2]).encode()) % 3 == 0 for step in chosen], dtype=torch.bool
    )
    report = []
    for failures, among in (
        ("failures", outcomes >= 0),
        ("wrong targets", (outcomes == 0) | (outcomes == OUTCOMES.index("wrong-target"))),
    ):
        worked, apart = outcomes[among] == 0, held[among]
        if min(int((side & kind).sum()) for side in (apart, ~apart) for kind in (worked, ~worked)) < LEAST_OF_CLASS:
            continue
        for name, numbers_of in PROBES.items():
            rows = torch.stack([numbers_of(step.tensors).float() for step in chosen])[among]
            area = area_under_curve(held_out_scores(rows, worked.float(), apart), worked[apart])
            report.append(f"leak probe, {failures} from {name} alone: AUC {area:.2f} (chance is 0.50)")
    return report
