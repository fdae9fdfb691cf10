"""Trains the line reader on rendered text and exports it. Run it again to resume."""

import argparse
import itertools
import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.checkpoint import digest_of, load_checkpoint, save_checkpoint
from training.onnx_graph import reader_graph
from training.reader import COLUMN_WIDTH, STRIP_HEIGHT, Reader

BATCH = 48
HELD_OUT = 2400


class Lines:
    def __init__(self, folder: Path) -> None:
        index = json.loads((folder / "lines.json").read_text())
        self.alphabet: str = index["alphabet"]
        self.texts: list[str] = [line["text"] for line in index["lines"]]
        self.widths = np.array([line["width"] for line in index["lines"]])
        self.starts = np.concatenate([[0], np.cumsum(self.widths * STRIP_HEIGHT)])
        self.ink = np.fromfile(folder / "ink.bin", dtype=np.uint8)

    def batches(self, lines: range, rng: np.random.Generator) -> list[np.ndarray]:
        """Lines of like width share a batch, so that little of it is padding."""
        order = np.array(lines)[np.argsort(self.widths[lines] + rng.uniform(0, 24, len(lines)))]
        return [order[start : start + BATCH] for start in rng.permutation(range(0, len(order), BATCH))]

    def strips(self, batch: np.ndarray) -> Tensor:
        ink = np.zeros((len(batch), 1, STRIP_HEIGHT, -(-self.widths[batch].max() // 32) * 32), np.float32)
        for row, line in enumerate(batch):
            strip = self.ink[self.starts[line] : self.starts[line + 1]]
            ink[row, 0, :, : self.widths[line]] = strip.reshape(STRIP_HEIGHT, -1)
        return torch.from_numpy(ink / 255).contiguous(memory_format=torch.channels_last)


def ctc_loss(logits: Tensor, lines: Lines, batch: np.ndarray) -> Tensor:
    texts = [lines.texts[line] for line in batch]
    return torch.nn.functional.ctc_loss(
        logits.float().log_softmax(-1).transpose(0, 1),
        torch.tensor([lines.alphabet.index(character) for text in texts for character in text], dtype=torch.long),
        torch.from_numpy(lines.widths[batch] // COLUMN_WIDTH),
        torch.tensor([len(text) for text in texts]),
        reduction="sum",
        zero_infinity=True,
    ) / (BATCH * 12)


@torch.no_grad()
def share_read_exactly(reader: Reader, lines: Lines) -> float:
    reader.eval()
    right = 0
    for batch in lines.batches(range(HELD_OUT), np.random.default_rng(0)):
        for line, classes in zip(batch, reader(lines.strips(batch)).argmax(-1).tolist(), strict=True):
            columns = classes[: lines.widths[line] // COLUMN_WIDTH]
            right += "".join(lines.alphabet[c] for c, _ in itertools.groupby(columns) if c) == lines.texts[line]
    reader.train()
    return right / HELD_OUT


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path(".cache/reader"))
    parser.add_argument("--epochs", type=int, default=5)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)

    lines = Lines(args.data)
    training = range(HELD_OUT, len(lines.texts))
    reader = Reader(len(lines.alphabet))
    optimizer = torch.optim.AdamW(reader.parameters(), weight_decay=0.02)
    steps = args.epochs * -(-len(training) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=steps, pct_start=0.1)
    path = args.data / "reader.pt"
    settings = {"lines": digest_of(args.data / "lines.json"), "epochs": str(args.epochs)}
    first_epoch = 0
    if path.exists():
        state = load_checkpoint(path, settings)
        reader.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        schedule.load_state_dict(state["schedule"])
        first_epoch = state["epoch"]

    for epoch in range(first_epoch, args.epochs):
        for batch in lines.batches(training, np.random.default_rng(epoch)):
            with torch.autocast("cpu", torch.bfloat16):
                logits = reader(lines.strips(batch))
            optimizer.zero_grad()
            torch.autograd.backward(ctc_loss(logits, lines, batch))
            torch.nn.utils.clip_grad_norm_(reader.parameters(), 2)
            optimizer.step()
            schedule.step()
        print(f"epoch {epoch + 1}: {share_read_exactly(reader, lines):.1%} of held-out lines exact", flush=True)
        parts = {"model": reader.state_dict(), "optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
        save_checkpoint({**parts, "epoch": epoch + 1, "alphabet": lines.alphabet}, path, settings)
    (args.data / "reader.onnx").write_bytes(reader_graph(reader))


if __name__ == "__main__":
    main()
