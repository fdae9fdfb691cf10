"""Muon (Jordan and others, 2024): momentum, with each matrix's update made nearly orthogonal."""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor

NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
ITERATIONS = 5
MOMENTUM = 0.95
# Gives an update the size of AdamW's, so that both share one learning rate.
SIZE_OF_ADAMW = 0.2


def orthogonalise(matrices: Tensor) -> Tensor:
    """Brings the singular values of a batch of wide matrices near to one."""
    first, third, fifth = NEWTON_SCHULZ
    matrices = matrices / matrices.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(ITERATIONS):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=third, alpha=fifth)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=first)
    return matrices


def widen(tensor: Tensor) -> Tensor:
    matrix = tensor.view(len(tensor), -1)
    return matrix.T if matrix.shape[0] > matrix.shape[1] else matrix


class Muon(torch.optim.SGD):
    """PyTorch's own takes no convolutions, and works in bfloat16, which many processors only emulate."""

    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, weight_decay=weight_decay)

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        [group] = self.param_groups
        alike: dict[torch.Size, list[tuple[Tensor, Tensor]]] = defaultdict(list)
        for matrix in (matrix for matrix in group["params"] if matrix.grad is not None):
            if matrix not in self.state:
                self.state[matrix]["momentum"] = torch.zeros_like(matrix)
            momentum = self.state[matrix]["momentum"].lerp_(matrix.grad, 1 - MOMENTUM)
            update = widen(matrix.grad.lerp(momentum, MOMENTUM).contiguous())
            alike[update.shape].append((widen(matrix), update))
        for shape, pairs in alike.items():
            updates = orthogonalise(torch.stack([update for _, update in pairs]))
            for (matrix, _), update in zip(pairs, updates, strict=True):
                matrix.mul_(1 - group["lr"] * group["weight_decay"])
                matrix.sub_(update, alpha=group["lr"] * SIZE_OF_ADAMW * shape[1] ** 0.5)
