"""Writes the three files that src/model/text-encoder.ts reads."""

from pathlib import Path

import torch
from torch import Tensor

from training.fused.text import text_graph
from training.text.corpus import FOLDER
from training.text.train import load_student

# A step of this many standard deviations gives 16 even levels the least error on a normal distribution.
LEVEL_STEP = 0.335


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
