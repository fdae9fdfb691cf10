"""Which optimizer moves which of the critic's weights."""

import torch
from torch import Tensor

from training.model import Critic
from training.muon import Muon

WEIGHT_DECAY = 0.1
NARROWEST_HIDDEN = 24


def is_hidden(name: str, weight: Tensor) -> bool:
    """Muon suits matrices between hidden layers, and not lookup tables or narrow outputs."""
    return weight.dim() > 1 and min(len(weight), weight[0].numel()) >= NARROWEST_HIDDEN and ".table." not in name


def optimizers_for(critic: Critic, muon: bool) -> list[torch.optim.Optimizer]:
    hidden = {name: weight for name, weight in critic.named_parameters() if muon and is_hidden(name, weight)}
    others = [weight for name, weight in critic.named_parameters() if name not in hidden]
    groups = [
        {"params": [weight for weight in others if weight.dim() > 1], "weight_decay": WEIGHT_DECAY},
        {"params": [weight for weight in others if weight.dim() <= 1], "weight_decay": 0.0},
    ]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    return [adam, Muon(hidden.values(), WEIGHT_DECAY)] if muon else [adam]
