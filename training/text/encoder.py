"""A BERT encoder over packed texts. The teacher and the student are both made of it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 384
HEADS = 12
MOST_TOKENS = 48
HIDDEN = -1e4


class Packed(NamedTuple):
    """Several texts share a row, and a token attends only to its own text."""

    ids: Tensor
    positions: Tensor
    mask: Tensor
    pooling: Tensor


def pack(texts: Sequence[Sequence[int]], length: int = MOST_TOKENS) -> Packed:
    used: list[int] = []
    ids, positions = np.zeros((2, len(texts), length), np.int64)
    owners = np.full((len(texts), length), -1)
    for i in sorted(range(len(texts)), key=lambda i: -len(texts[i])):
        size = len(texts[i])
        row = next((row for row, taken in enumerate(used) if taken + size <= length), len(used))
        if row == len(used):
            used.append(0)
        span = row, slice(used[row], used[row] + size)
        ids[span], positions[span], owners[span] = texts[i], range(size), i
        used[row] += size
    rows = len(used)
    owner = torch.from_numpy(owners[:rows])
    mask = (owner[:, None, :, None] != owner[:, None, None, :]) * HIDDEN
    members = (owner.flatten() == torch.arange(len(texts))[:, None]).float()
    pooling = members / members.sum(1, keepdim=True)
    return Packed(torch.from_numpy(ids[:rows]), torch.from_numpy(positions[:rows]), mask, pooling)


class Layer(nn.Module):
    def __init__(self, inner: int) -> None:
        super().__init__()
        self.query, self.key, self.value, self.merge = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, inner), nn.Linear(inner, WIDTH)
        self.attention_norm, self.output_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        return self.feed_forward(self.attend(x, mask))

    def attend(self, x: Tensor, mask: Tensor) -> Tensor:
        rows = x.shape[0]
        query, key, value = (
            part(x).reshape(rows, -1, HEADS, WIDTH // HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        weights = torch.softmax(query @ key.transpose(2, 3) * (WIDTH // HEADS) ** -0.5 + mask, -1)
        out: Tensor = self.attention_norm(x + self.merge((weights @ value).transpose(1, 2).reshape(rows, -1, WIDTH)))
        return out

    def feed_forward(self, x: Tensor) -> Tensor:
        out: Tensor = self.output_norm(x + self.narrow(functional.gelu(self.widen(x))))
        return out


class Encoder(nn.Module):
    def __init__(self, layers: int, inner: int) -> None:
        super().__init__()
        self.positions = nn.Parameter(torch.zeros(MOST_TOKENS, WIDTH))
        self.norm = nn.LayerNorm(WIDTH)
        self.layers = nn.ModuleList(Layer(inner) for _ in range(layers))

    def forward(self, vectors: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        """The states of all rows' tokens, one after another."""
        x: Tensor = self.norm(vectors + functional.embedding(positions, self.positions))
        for layer in self.layers:
            x = layer(x, mask)
        return x.reshape(-1, WIDTH)
