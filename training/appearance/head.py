"""The head that turns one encoder's embeddings of the words, the hit and its rivals into the logit of a miss."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

MEMBERS = 6
HIDDEN = 24
# The comparisons that an ablation can leave out, in the order of `Comparisons.forward`.
GROUPS = {"hit": 5, "rivals": 5, "change": 3}


class Seen(NamedTuple):
    """What `src/model/appearance/head.ts` makes. An absent rival or change is zero."""

    words: Tensor  # [batch, width]
    figures: Tensor  # [batch, 1 + rivals, width]: the hit first
    change: Tensor  # [batch, width]: ΔF
    numbers: Tensor  # [batch, columns]


class Comparisons(nn.Module):
    """A cosine means little by itself, so each is also set against those with stock words and stock figures."""

    stock_words: Tensor
    stock_figures: Tensor

    def __init__(self, stock_words: Tensor, stock_figures: Tensor) -> None:
        super().__init__()
        # Transposed, as the right side of a product.
        self.register_buffer("stock_words", stock_words.T.contiguous())
        self.register_buffer("stock_figures", stock_figures.T.contiguous())

    def forward(self, seen: Seen) -> Tensor:
        fits = (seen.figures * seen.words[:, None]).sum(-1)
        present = (seen.figures * seen.figures).sum(-1).clamp(max=0.5) * 2
        of_figures, of_words = seen.figures @ self.stock_words, seen.words @ self.stock_figures
        above_usual = fits - of_figures.mean(-1)
        # Capped, so that it does not matter whether the stock holds these very words.
        below_best = (fits - of_figures.amax(-1)).clamp(max=0)
        usual = of_words.mean(-1)
        spread = (of_words - usual[:, None]).relu().mean(-1)
        own = [fits[:, 0], above_usual[:, 0], below_best[:, 0], fits[:, 0] - usual, spread]

        any_rival = present[:, 1:].amax(1)

        def strongest(values: Tensor) -> Tensor:
            return (values + 4 * (present - 1))[:, 1:].amax(1) * any_rival

        rivals = [
            strongest(fits - usual[:, None]),
            strongest(above_usual),
            strongest(below_best),
            strongest(fits - fits[:, :1]),
            strongest(above_usual - above_usual[:, :1]),
        ]
        toward_words = (seen.change * seen.words).sum(-1)
        change = [
            (seen.change * seen.change).sum(-1),  # Equation 3, squared
            toward_words,
            toward_words - (seen.change @ self.stock_words).mean(-1),
        ]
        return torch.cat([torch.stack(own + rivals + change, 1), seen.numbers], 1)


class Decision(nn.Module):
    """Several small networks side by side. Their mean varies less with the few steps that train them."""

    mean: Tensor
    scale: Tensor

    def __init__(self, compared: Tensor, kept: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", compared.mean(0))
        self.register_buffer("scale", kept / (compared.std(0) + 0.002))
        self.hidden = nn.Linear(compared.shape[1], MEMBERS * HIDDEN)
        self.out = nn.Parameter(0.1 * torch.randn(MEMBERS, HIDDEN))
        self.bias = nn.Parameter(torch.zeros(MEMBERS))

    def forward(self, compared: Tensor) -> Tensor:
        hidden = self.hidden(((compared - self.mean) * self.scale).clamp(-4, 4)).tanh()
        logits: Tensor = (hidden.reshape(-1, MEMBERS, HIDDEN) * self.out).sum(-1) + self.bias
        return logits


class Head(nn.Module):
    def __init__(self, comparisons: Comparisons, decision: Decision) -> None:
        super().__init__()
        self.comparisons, self.decision = comparisons, decision

    def forward(self, seen: Seen) -> Tensor:
        logit: Tensor = self.decision(self.comparisons(seen)).mean(1)
        return logit
