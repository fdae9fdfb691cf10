"""Trains one encoder's head on what lab/appearance/prepare.ts wrote, and prints figures on held-out pages."""

import argparse
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.appearance.head import GROUPS, Comparisons, Decision, Head, Seen
from training.onnx_graph import export_graph

FOLDS = 3
STOCK = 256
# A false alarm costs more than a miss that passes, and good steps are the many.
WEIGHTS = {"right": 2.0, "wrong": 1.0, "also-wrong": 1.0, "loose": 1.0, "nickname": 1.0, "ordinary": 2.0}
CLEAR_FIT = 0.04


def read(folder: Path) -> tuple[Seen, list[dict[str, Any]], list[str]]:
    index = json.loads((folder / "index.json").read_text())
    rows = index["rows"]
    words, figures, change, numbers = (
        torch.from_numpy(np.fromfile(folder / f"{name}.bin", np.float32)).view(len(rows), -1) for name in Seen._fields
    )
    return Seen(words, figures.view(len(rows), -1, words.shape[1]), change, numbers), rows, index["columns"]


def stock_of(vectors: Tensor) -> Tensor:
    distinct: Tensor = vectors.unique(dim=0)
    return distinct[torch.randperm(len(distinct))[:STOCK]]


def fit(compared: Tensor, kept: Tensor, misses: Tensor, weights: Tensor, steps: int) -> Decision:
    decision = Decision(compared, kept)
    optimizer = torch.optim.AdamW(decision.parameters(), 0.01, weight_decay=0.3)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 0.01 * (1 - step / steps)
        chosen = torch.multinomial(weights, 256, replacement=True)
        logits = decision(compared[chosen] + 0.12 * compared.std(0) * torch.randn(256, compared.shape[1]))
        loss = functional.binary_cross_entropy_with_logits(logits, misses[chosen, None].expand_as(logits))
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
    return decision.eval()


def figures_of(chances: Tensor, rows: list[dict[str, Any]]) -> str:
    """For each kind of step, the percentage rejected and the percentage clearly accepted, in its last round."""
    last = {row["id"]: (f"{row['kind']} {row['wording']}", chance) for row, chance in zip(rows, chances, strict=True)}
    lines = []
    for group in sorted({group for group, _ in last.values()}):
        own = torch.stack([chance for name, chance in last.values() if name == group])
        rejected, clear = (own > 0.5).float().mean(), (own <= CLEAR_FIT).float().mean()
        lines.append(f"  {group:22} {len(own):4} steps, {rejected:6.1%} rejected, {clear:6.1%} clear")
    return "\n".join(lines)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prepared", type=Path)
    parser.add_argument("--out", type=Path, required=True, help="the graph to write")
    parser.add_argument("--ablate", action="store_true", help="also give the figures without each group of inputs")
    parser.add_argument("--steps", type=int, default=400)
    args = parser.parse_args(arguments)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    seen, rows, columns = read(args.prepared)
    misses = torch.tensor([float(row["isMiss"]) for row in rows])
    weights = torch.tensor([WEIGHTS[row["wording"]] for row in rows])
    is_stock = torch.tensor([row["wording"] == "right" for row in rows])
    comparisons = Comparisons(stock_of(seen.words[is_stock]), stock_of(seen.figures[is_stock][:, 0]))
    compared = comparisons(seen)
    names = [group for group, count in GROUPS.items() for _ in range(count)] + columns
    folds = torch.tensor([zlib.crc32(row["episode"].encode()) % FOLDS for row in rows])

    ablations = [("change",), ("rivals",), ("icons",), ("hit", "rivals", "icons")] if args.ablate else []
    for left_out in [(), *ablations]:
        kept = torch.tensor(
            [float(name not in left_out and not ("icons" in left_out and name == "icons.miss")) for name in names]
        )
        chances = torch.zeros(len(rows))
        for held in (folds == fold for fold in range(FOLDS)):
            decision = fit(compared[~held], kept, misses[~held], weights[~held], args.steps)
            chances[held] = decision(compared[held]).mean(1).sigmoid().detach()
        print(f"Without {', '.join(left_out)}:" if left_out else "All inputs:", figures_of(chances, rows), sep="\n")

    head = Head(comparisons, fit(compared, torch.ones(len(names)), misses, weights, args.steps))
    example = Seen._make(table[:1] for table in seen)
    args.out.write_bytes(export_graph(head, (example,), (Seen._make([None] * 4),), list(Seen._fields), "miss"))


if __name__ == "__main__":
    main()
