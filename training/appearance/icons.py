"""The icon network: it puts a crop and the text encoder's vector of some words into one space."""

import torch
from torch import Tensor, nn

from training.inputs import MEANING_WIDTH

# These follow src/core/appearance/crops.ts.
INK_SIZE = 24
KINDS = 3
WIDTH = 128


def unit(vectors: Tensor) -> Tensor:
    # The exporter takes a term of 1e-8 for zero and drops it, and an absent row would then be 0 / 0.
    return vectors / ((vectors * vectors).sum(-1, keepdim=True) + 1e-4).sqrt()


def convolution(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


class Crops(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Conv2d(1, 32, 4, 2, 1, bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(),
            convolution(32, 32),
            convolution(32, 64, 2),
            convolution(64, 64),
            convolution(64, 128, 2),
            nn.Flatten(),
            nn.Linear(128 * (INK_SIZE // 8) ** 2, 384),
            nn.ReLU(),
            nn.Linear(384, WIDTH + KINDS),
        )

    def forward(self, ink: Tensor) -> tuple[Tensor, Tensor]:
        """Each crop's embedding, and the logits of its kind."""
        answer = self.layers(ink / 255)
        return unit(answer[:, :WIDTH]), answer[:, WIDTH:]


class Words(nn.Module):
    """The encoder puts "arrow up" beside "arrow down", and "bin" far from "delete". Drawings do not."""

    def __init__(self) -> None:
        super().__init__()
        self.direct = nn.Linear(MEANING_WIDTH, WIDTH)
        self.bent = nn.Sequential(nn.Linear(MEANING_WIDTH, 512), nn.ReLU(), nn.Dropout(0.1), nn.Linear(512, WIDTH))

    def forward(self, meanings: Tensor) -> Tensor:
        scaled = meanings * MEANING_WIDTH**0.5
        return unit(self.direct(scaled) + self.bent(scaled))


class IconNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.crops, self.words = Crops(), Words()

    def forward(self, ink: Tensor, meaning: Tensor) -> Tensor:
        """As served: a row for the words, then one for each crop, with its kind's probabilities last."""
        embeddings, kinds = self.crops(ink)
        words = torch.cat([self.words(meaning), meaning[:, :KINDS] * 0], 1)
        return torch.cat([words, torch.cat([embeddings, kinds.softmax(1)], 1)])
