"""Equations 12 to 14 of the paper."""

import torch
from torch import Tensor
from torch.nn import functional

from training.data import Batch
from training.model import Critic, Outputs

CONTRAST_TEMPERATURE = 0.1
LOCALISATION_WEIGHT = 0.3
# Most training steps are failures, and most real ones are not.
SUCCESS_WEIGHT = 2.0
PROGRESS_WEIGHT = 1.0
OUTCOME_WEIGHT = 0.5
SIGN_WEIGHT = 0.25


def contrastive_loss(attended: Tensor, actions: Tensor) -> Tensor:
    """Equation 12: each difference should pick out its own action from the batch."""
    similarity = functional.normalize(attended.float(), dim=-1) @ functional.normalize(actions.float(), dim=-1).T
    return functional.cross_entropy(
        similarity / CONTRAST_TEMPERATURE, torch.arange(len(actions), device=actions.device)
    )


def localisation_loss(alpha: Tensor, mask: Tensor) -> Tensor:
    """Equation 13. Steps without a mask add nothing."""
    wanted = mask / mask.sum(-1, keepdim=True).clamp(min=1e-6)
    return functional.kl_div((alpha.float() + 1e-8).log(), wanted, reduction="batchmean")


def sign_loss(logits: Tensor, batch: Batch) -> Tensor:
    """Not in the paper. A step's label says little about which of its forty tokens decided, and the recorder knows."""
    known = torch.cat([*batch.present], 1)[..., None] & ~batch.signs.isnan()
    losses = functional.binary_cross_entropy_with_logits(logits[known].float(), batch.signs[known], reduction="sum")
    return losses / len(logits)


def phase_one_loss(critic: Critic, batch: Batch) -> Tensor:
    difference, _, context = critic.encode(batch.inputs, batch.present)
    contrast = contrastive_loss(difference.attended, context[:, :2].mean(1))
    return contrast + LOCALISATION_WEIGHT * localisation_loss(difference.alpha, batch.on_effect)


def phase_two_loss(critic: Critic, batch: Batch) -> Tensor:
    """Equation 14. Equation 13 stays in, or the attention drifts off the effect and the overlay with it."""
    outputs = critic(batch.inputs, batch.present)
    return label_loss(outputs, batch, success_only=critic.architecture.variant == "success-only")


def label_loss(outputs: Outputs, batch: Batch, *, success_only: bool = False) -> Tensor:
    worked = (batch.outcome == 0).float()
    loss = functional.binary_cross_entropy_with_logits(
        outputs.success_logit.float(), worked, weight=1 + (SUCCESS_WEIGHT - 1) * worked
    )
    loss = loss + LOCALISATION_WEIGHT * localisation_loss(outputs.alpha, batch.on_effect)
    if success_only:
        return loss
    known = ~batch.progress.isnan()
    # A failure's progress follows from its having failed; it is among good steps that there is something to learn.
    progress = (known * (0.3 + worked) * (outputs.progress.float() - batch.progress.nan_to_num()) ** 2).mean()
    outcome = functional.cross_entropy(outputs.outcome_logits.float(), batch.outcome, label_smoothing=0.02)
    total: Tensor = loss + PROGRESS_WEIGHT * progress + OUTCOME_WEIGHT * outcome
    return total + SIGN_WEIGHT * sign_loss(outputs.signs, batch)
