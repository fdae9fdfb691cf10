"""Fits `success` and `sure` to live validation steps."""

import torch
from torch import Tensor
from torch.nn import functional

from training.judge.data import Steps

# For each source of steps: its share of the whole, and how often its steps count as failing. In real runs one step
# in six fails. Made pages are look-alikes, which stand at even odds.
MIX = {"apps": (0.5, 1 / 6), "pages": (0.25, 0.5), "written": (0.25, 0.5)}
# What `sure` promises. Half of the mix is harder than pages in use are.
MOST_SURE_MISTAKES = 0.01
LOOSEST = {"sureBelow": 0.1, "sureAbove": 0.9}


def outcomes_within_facts(answers: Tensor, steps: Steps, scale: Tensor | float = 1, bias: Tensor | float = 0) -> Tensor:
    """As `src/core/live/verdict.ts` has them."""
    success = torch.sigmoid(scale * answers[:, :1] + bias)
    shares = (torch.cat([success, (1 - success) * answers[:, 1:].softmax(-1)], 1) + 1e-9) * steps.allowed
    return shares / shares.sum(-1, keepdim=True)


def _weights(steps: Steps) -> Tensor:
    weights = torch.zeros(len(steps.ids))
    for source, (share, rate) in MIX.items():
        rows = steps.sources[source]
        for part, odds in [(rows & steps.worked, 1 - rate), (rows & ~steps.worked, rate)]:
            weights[part] = share * odds * len(weights) / part.sum()
    return weights


def _bound(confidence: Tensor, wrong: Tensor, weights: Tensor) -> float:
    """The least confidence from which few enough verdicts are wrong."""
    order = confidence.argsort(descending=True)
    clean = ((wrong * weights)[order].cumsum(0) <= MOST_SURE_MISTAKES * weights[order].cumsum(0)).nonzero()
    return float(confidence[order][clean[-1]]) if len(clean) else 1.0


def fit_calibration(answers: Tensor, steps: Steps) -> dict[str, float]:
    worked, weights = steps.worked.float(), _weights(steps)
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimizer = torch.optim.Adam([line], 0.03)
    for _ in range(400):
        success = outcomes_within_facts(answers, steps, line[0], line[1])[:, 0].clamp(1e-4, 1 - 1e-4)
        optimizer.zero_grad()
        torch.autograd.backward(functional.binary_cross_entropy(success, worked, weights))
        optimizer.step()
    scale, bias = line.tolist()
    success = outcomes_within_facts(answers, steps, scale, bias)[:, 0]
    return {
        "scale": scale,
        "bias": bias,
        "sureBelow": min(1 - _bound(1 - success, worked, weights), LOOSEST["sureBelow"]),
        "sureAbove": max(_bound(success, 1 - worked, weights), LOOSEST["sureAbove"]),
    }
