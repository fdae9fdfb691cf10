"""Building blocks, written without shape arithmetic so that the exported graph runs wholly on a GPU."""

import torch
from torch import Tensor, nn

from training.inputs import TRIGRAM_BUCKETS

EXCLUDED = -1e4
NUMBER_DROPOUT = 0.1
NUMBER_NOISE = 0.2


def mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.width = width
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))

    def forward(self, queries: Tensor, context: Tensor, bias: Tensor | None = None) -> Tensor:
        batch, size = queries.shape[0], self.width // self.heads

        def split(tokens: Tensor) -> Tensor:
            return tokens.reshape(batch, -1, self.heads, size).transpose(1, 2)

        scores = split(self.query(queries) * size**-0.5) @ split(self.key(context)).transpose(2, 3)
        weights = (scores if bias is None else scores + bias[:, None, None]).softmax(-1)
        mixed: Tensor = self.out((weights @ split(self.value(context))).transpose(1, 2).reshape(batch, -1, self.width))
        return mixed


class Block(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.first_norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.attention = Attention(width, heads)
        self.feed_forward = mlp(width, 2 * width, width)
        self.dropout = dropout

    def forward(self, tokens: Tensor, bias: Tensor | None) -> Tensor:
        normed = self.first_norm(tokens)
        tokens = tokens + self._drop(self.attention(normed, normed, bias))
        return tokens + self._drop(self.feed_forward(self.second_norm(tokens)))

    def _drop(self, update: Tensor) -> Tensor:
        # Whole tokens, which costs far fewer random numbers than single features.
        return nn.functional.dropout1d(update, self.dropout) if self.training else update


class TextEncoder(nn.Module):
    """Equation 6, over hashed letter trigrams. One table serves the action, the task and the words on screen."""

    def __init__(self, width: int, size: int = 24) -> None:
        super().__init__()
        self.table = nn.Embedding(TRIGRAM_BUCKETS, size, padding_idx=0)
        nn.init.normal_(self.table.weight[1:], std=0.02)
        self.project = nn.Linear(size, width)

    def forward(self, trigrams: Tensor) -> Tensor:
        summed = torch.tanh(self.table(trigrams).sum(2))
        # Forgetting whole texts keeps the head from leaning on the words of the apps that it trains on.
        encoded: Tensor = self.project(nn.functional.dropout1d(summed, 0.5) if self.training else summed)
        return encoded


class Standardise(nn.Module):
    """Centres and scales input numbers by their spread in the first training data."""

    mean: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def fit(self, rows: Tensor) -> None:
        self.mean.copy_(rows.mean(0))
        self.scale.copy_(1 / (rows.std(0) + 0.1))

    def forward(self, numbers: Tensor) -> Tensor:
        standard = (numbers - self.mean) * self.scale
        if not self.training:
            return standard
        # Exact sizes and colours would identify an app, and the model would learn the app.
        return torch.nn.functional.dropout(standard, NUMBER_DROPOUT) + NUMBER_NOISE * torch.randn_like(standard)
