"""The reader's two networks. Both take ink from 0 to 1."""

import unicodedata

import torch
from torch import Tensor, nn

STRIP_HEIGHT = 16
COLUMN_WIDTH = 4
FRAME_WIDTH = 2
GLYPH_SIZE = 24
PLACE_NUMBERS = 3
PLACE_SCALE = 0.1

Pair = tuple[int, int]


class Stage(nn.Sequential):
    def __init__(self, inputs: int, outputs: int, kernel: Pair, padding: Pair, stride: int = 1, gap: int = 1) -> None:
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, (1, gap), bias=False)
        super().__init__(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def laid_out(ink: Tensor, training: bool) -> Tensor:
    """Channels last trains faster, and one channel has to be told so by its strides."""
    _, _, height, width = ink.shape
    return ink.as_strided(ink.shape, (height * width, 1, width, 1)) if training else ink


class LineNetwork(nn.Module):
    """Reads alphabets and places CJK characters. Convolutions only, so that lines can lie side by side."""

    def __init__(self, classes: int, width: int = 128) -> None:
        super().__init__()
        self.classes = classes
        self.strokes = nn.Sequential(
            Stage(1, 24, (4, 4), (1, 1), stride=2),
            Stage(24, 48, (3, 3), (1, 1), stride=2),
            Stage(48, width, (STRIP_HEIGHT // 4, 3), (0, 1)),
        )
        self.context = nn.ModuleList(Stage(width, width, (1, 3), (0, gap), gap=gap) for gap in (1, 3, 2))
        self.head = nn.Linear(width, COLUMN_WIDTH // FRAME_WIDTH * (classes + PLACE_NUMBERS))

    def forward(self, ink: Tensor) -> Tensor:
        """One strip gives a row for each frame: logits, then a CJK character's offset across, down, and log size."""
        columns = self.strokes(laid_out(ink, self.training))
        for layer in self.context:
            columns = columns + layer(columns)
        rows: Tensor = self.head(columns.reshape(self.head.in_features, -1).T)
        return rows.reshape(-1, self.classes + PLACE_NUMBERS)


class GlyphNetwork(nn.Module):
    """Names one CJK character."""

    def __init__(self, names: list[str], width: int = 192) -> None:
        super().__init__()
        self.strokes = nn.Sequential(Stage(1, 32, (4, 4), (1, 1), stride=2), Stage(32, 80, (3, 3), (1, 1), stride=2))
        self.parts = Stage(80, 80, (3, 3), (1, 1))
        self.whole = Stage(80, 176, (3, 3), (1, 1), stride=2)
        self.summary = nn.Sequential(nn.Linear(176 * 9, width, bias=False), nn.BatchNorm1d(width))
        self.head = nn.Linear(width, len(names))
        # Hangul syllables and voiced kana share the weights of the parts that Unicode splits them into.
        splits = [unicodedata.normalize("NFD", name) for name in names]
        shared = sorted({part for split in splits if len(split) > 1 for part in split})
        indices = [[shared.index(part) for part in split if part in shared] for split in splits]
        self.part_indices = torch.tensor([index for parts in indices for index in parts])
        self.part_starts = torch.tensor([0, *map(len, indices[:-1])]).cumsum(0)
        self.shared = nn.Parameter(torch.zeros(len(shared), width))

    def head_weights(self) -> Tensor:
        shared = nn.functional.embedding_bag(self.part_indices, self.shared, self.part_starts, mode="sum")
        return self.head.weight + shared

    @torch.no_grad()
    def fold_shared_parts(self) -> None:
        """Outside training the head stands alone, which keeps the graph plain."""
        self.head.weight.copy_(self.head_weights())
        self.shared.zero_()

    def forward(self, ink: Tensor) -> Tensor:
        strokes = self.strokes(laid_out(ink, self.training))
        whole = self.whole(strokes + self.parts(strokes))
        summary = self.summary(whole.reshape(-1, whole.shape[1:].numel()))
        return nn.functional.linear(summary, self.head_weights() if self.training else self.head.weight, self.head.bias)
