"""Figures that steer training. Published figures come from `viscritic eval` on the exported model."""

from collections.abc import Sequence

import torch
from torch import Tensor

from training.data import Step, ordered_batches
from training.inputs import OUTCOMES
from training.model import Critic


@torch.no_grad()
def success_logits(critic: Critic, steps: Sequence[Step]) -> Tensor:
    critic.eval()
    batches = ordered_batches(steps, next(critic.parameters()).device)
    return torch.cat([critic(batch.inputs, batch.present).success_logit for batch in batches]).cpu()


def area_under_curve(scores: Tensor, worked: Tensor) -> float:
    return float(((scores[worked, None] - scores[~worked]).sign().mean() + 1) / 2)


def summarise(critic: Critic, steps: Sequence[Step]) -> str:
    outcomes = torch.stack([step.tensors["outcome"] for step in steps])
    logits = success_logits(critic, steps)
    right = ((logits >= 0) == (outcomes == 0)).float()
    ranked = area_under_curve(logits, outcomes == 0)
    balanced = (right[outcomes == 0].mean() + right[outcomes != 0].mean()) / 2
    by_outcome = ", ".join(
        f"{name} {right[outcomes == i].mean():.1%}" for i, name in enumerate(OUTCOMES) if i in outcomes
    )
    return f"AUC {ranked:.3f}, balanced accuracy {balanced:.1%} ({by_outcome})"
