"""The line reader: a small CTC network that turns a strip of ink into characters."""

import torch
from torch import Tensor, nn

STRIP_HEIGHT = 16
COLUMN_WIDTH = 4


def _stage(inputs: int, outputs: int, kernel: tuple[int, int], stride: int, padding: tuple[int, int]) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class Reader(nn.Module):
    """Convolutions only, so that any number of lines can be read side by side in one strip."""

    def __init__(self, classes: int, width: int = 128) -> None:
        super().__init__()
        self.strokes = nn.Sequential(
            _stage(1, 24, (4, 4), 2, (1, 1)),
            _stage(24, 48, (3, 3), 2, (1, 1)),
            _stage(48, width, (STRIP_HEIGHT // 4, 3), 1, (0, 1)),
        )
        self.context = nn.ModuleList(_stage(width, width, (1, 3), 1, (0, 1)) for _ in range(2))
        self.classify = nn.Conv2d(width, classes, 1)

    def forward(self, ink: Tensor) -> Tensor:
        """Ink [batch, 1, 16, width] from 0 to 1 gives logits [batch, width / 4, classes]."""
        columns = self.strokes(ink)
        for layer in self.context:
            columns = columns + layer(columns)
        return torch.transpose(self.classify(columns).squeeze(2), 1, 2)
