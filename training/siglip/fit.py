"""The loop and the figures that training the head and teaching the small critic share."""

import math
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor, nn

from training.data import Batch, Step, shuffled_batches
from training.model import Critic

Collate = Callable[[Sequence[Step]], Batch]


def fit(
    optimizer: torch.optim.Optimizer,
    steps: Sequence[Step],
    loss_of: Callable[[Sequence[Step]], Tensor],
    epochs: int,
    batch_size: int,
) -> Iterator[float]:
    """Yields each epoch's mean loss. Every group's rate warms up, then falls to zero along a cosine."""
    total = max(1, epochs * math.ceil(len(steps) / batch_size))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda done: min((done + 1) / (0.05 * total + 1), (1 + math.cos(math.pi * done / total)) / 2)
    )
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    for epoch in range(epochs):
        losses = []
        for batch in shuffled_batches(steps, batch_size, epoch):
            loss = loss_of(batch)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(parameters, 1)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        yield sum(losses) / len(losses)


def train_mode(critic: Critic) -> None:
    """Batch norms keep the statistics of the small critic's far larger training set."""
    for module in critic.train().modules():
        if isinstance(module, nn.BatchNorm2d):
            module.eval()


@torch.no_grad()
def logits_of(critic: Critic, steps: Sequence[Step], collate: Collate) -> Tensor:
    """A row for each step: the logit of success, then those of the outcomes."""
    critic.eval()
    batches = (collate(steps[start : start + 64]) for start in range(0, len(steps), 64))
    outputs = [critic(batch.inputs, batch.present) for batch in batches]
    return torch.cat([torch.cat([out.success_logit[:, None], out.outcome_logits], 1) for out in outputs]).cpu()


def validate(critic: Critic, validation: dict[str, list[Step]], collate: Collate) -> tuple[float, str]:
    """The mean AUC over the sets, which calibration cannot change, and a line that gives each."""
    areas = {}
    for name, steps in validation.items():
        logits = logits_of(critic, steps, collate)[:, 0]
        worked = torch.stack([step.tensors["outcome"] for step in steps]) == 0
        areas[name] = (logits[worked, None] > logits[~worked]).float().mean().item()
    return sum(areas.values()) / len(areas), "AUC " + ", ".join(f"{name} {area:.4f}" for name, area in areas.items())
