"""Writes the three files that src/model/text-encoder.ts reads."""

from pathlib import Path

import torch
from torch import Tensor, nn

from training.onnx_graph import export_graph
from training.text.corpus import FOLDER
from training.text.encoder import WIDTH
from training.text.student import Student
from training.text.train import load_student

# A step of this many standard deviations gives 16 even levels the least error on a normal distribution.
LEVEL_STEP = 0.335


class _ServedStudent(nn.Module):
    """One output, so that a pass costs one read-back: for each text its meaning, tones, places and foreignness."""

    def __init__(self, student: Student) -> None:
        super().__init__()
        self.student = student

    def forward(self, vectors: Tensor, positions: Tensor, mask: Tensor, pooling: Tensor) -> Tensor:
        meaning, tone, place, foreign = self.student.answer(vectors, positions, mask, pooling)
        return torch.cat([meaning, tone.softmax(1), place.softmax(1), foreign.sigmoid()], 1)


def text_graph(student: Student) -> bytes:
    example = (
        torch.zeros(1, 24, WIDTH),
        torch.zeros(1, 24, dtype=torch.int32),
        torch.zeros(1, 1, 24, 24),
        torch.zeros(5, 24),
    )
    tokens, texts = torch.export.Dim("tokens", max=512), torch.export.Dim("texts", max=512)
    shapes = ({1: tokens}, {1: tokens}, {2: tokens, 3: tokens}, {0: texts, 1: tokens})
    return export_graph(
        _ServedStudent(student), example, shapes, ["vectors", "positions", "mask", "pooling"], "answers"
    )


def quantize_table(table: Tensor) -> tuple[Tensor, Tensor]:
    """A weight is (level - 7.5) * its row's scale. Four bits lose far less than eight bits at half the width."""
    scales = LEVEL_STEP * table.square().mean(1, keepdim=True).sqrt()
    return (table / scales + 7.5).round().clamp(0, 15).to(torch.uint8), scales


def table_bytes(table: Tensor) -> bytes:
    """Each row's float32 scale, then each row's levels, two to a byte with the first in the low half."""
    levels, scales = quantize_table(table)
    return scales.numpy().tobytes() + (levels[:, ::2] | levels[:, 1::2] << 4).numpy().tobytes()


def export(folder: Path) -> None:
    student, tokenizer = load_student()
    files = {
        "text.onnx": text_graph(student),
        "tokenizer.json": tokenizer.to_str().encode(),
        "tokens.bin": table_bytes(student.table.weight.detach()),
    }
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.part").write_bytes(content)
    for name in files:
        (folder / f"{name}.part").replace(folder / name)


if __name__ == "__main__":
    export(FOLDER / "export")
