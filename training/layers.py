"""Building blocks, written without shape arithmetic so that the exported graph runs wholly on a GPU."""

import torch
from torch import Tensor, nn

from training.inputs import MEANING_WIDTH

EXCLUDED = -1e4
TEXT_DROPOUT = 0.5
NUMBER_DROPOUT = 0.1
NUMBER_NOISE = 0.35


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


class Packing:
    """Leaves out a batch's padding, which is more than half of it. A single step has none, and stays as it is."""

    def __init__(self, present: Tensor | None = None) -> None:
        self.present = present
        self.rows = torch.empty(0) if present is None else present.flatten().nonzero()[:, 0]

    def pack(self, tokens: Tensor) -> Tensor:
        return tokens if self.present is None else tokens.flatten(0, 1).index_select(0, self.rows)

    def unpack(self, tokens: Tensor) -> Tensor:
        if self.present is None:
            return tokens
        padded = tokens.new_zeros(self.present.numel(), tokens.shape[-1]).index_copy(0, self.rows, tokens)
        return padded.reshape(*self.present.shape, -1)

    def exclude(self, scores: Tensor, dimension: int = -1) -> Tensor:
        """Keeps the padding, which lies along `dimension`, out of a softmax or a maximum."""
        if self.present is None:
            return scores
        shape = [len(scores)] + [1] * (scores.dim() - 1)
        shape[dimension] = -1
        return scores + EXCLUDED * ~self.present.reshape(shape)


UNPACKED = Packing()


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.width = width
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))

    def forward(self, queries: Tensor, context: Tensor, packing: Packing = UNPACKED) -> Tensor:
        size = self.width // self.heads
        query, key, value = (
            tokens.reshape(tokens.shape[0], -1, self.heads, size).transpose(1, 2)
            for tokens in map(packing.unpack, (self.query(queries), self.key(context), self.value(context)))
        )
        weights = packing.exclude((query @ key.transpose(2, 3)) * size**-0.5).softmax(-1)
        mixed = (weights @ value).transpose(1, 2).reshape(query.shape[0], -1, self.width)
        attended: Tensor = self.out(packing.pack(mixed))
        return attended


class Block(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.first_norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attention = Attention(width, heads)
        self.feed_forward = mlp(width, 2 * width, width)
        self.dropout = dropout

    def forward(self, tokens: Tensor, packing: Packing) -> Tensor:
        normed = self.first_norm(tokens)
        tokens = tokens + self._drop(self.attention(normed, normed, packing))
        return tokens + self._drop(self.feed_forward(self.second_norm(tokens)))

    def _drop(self, update: Tensor) -> Tensor:
        # Whole tokens, which costs far fewer random numbers than single features.
        return nn.functional.dropout1d(update, self.dropout) if self.training else update


class TextProjection(nn.Module):
    """Narrows the vectors of equation 6. One layer serves the action, the task and the words on screen."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(MEANING_WIDTH, width)

    def forward(self, vectors: Tensor) -> Tensor:
        # Forgetting whole texts keeps the head from leaning on the words of the apps that it trains on.
        kept = nn.functional.dropout1d(vectors, TEXT_DROPOUT) if self.training else vectors
        projected: Tensor = self.project(kept)
        return projected


class Standardise(nn.Module):
    """Centres and scales input numbers by their spread in the first training data."""

    mean: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))
        self.noise = 1.0

    def fit(self, rows: Tensor) -> None:
        self.mean.copy_(rows.mean(0))
        self.scale.copy_(1 / (rows.std(0) + 0.1))

    def forward(self, numbers: Tensor) -> Tensor:
        standard = (numbers - self.mean) * self.scale
        if not self.training:
            return standard
        # Exact sizes and colours would identify an app, and the model would learn the app.
        kept = nn.functional.dropout(standard, self.noise * NUMBER_DROPOUT)
        return kept + self.noise * NUMBER_NOISE * torch.randn_like(standard)
