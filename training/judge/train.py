"""Trains the judge on prepared live steps, calibrates it, and writes its graph."""

import argparse
import json
from pathlib import Path

import torch
from torch import Tensor

from training.judge.calibration import fit_calibration, outcomes_within_facts
from training.judge.data import Steps, Tables, columns_in, load_steps, without
from training.judge.model import Judge, Member
from training.onnx_graph import export_graph

BATCH = 128
ABSENT = 0.025
SMOOTHING = 0.003
# The columns that the text encoder fills.
FROM_ENCODER = ("tone.", "action.by", "fit.side", "fit.rank", "lead.side", "lead.rank")


def loss_of(logits: Tensor, right: Tensor) -> Tensor:
    """Any outcome that counts as right will do, and the most fitting one is preferred."""
    shares = logits.log_softmax(-1)
    any_right = shares.masked_fill(right == 0, -1e4).logsumexp(-1)
    return -(0.7 * any_right + 0.3 * shares[right == 2] + SMOOTHING * shares.mean(-1)).mean()


def keep_columns(steps: Steps, kept: list[Tensor]) -> None:
    steps.tables = Tables(*(table * mask for table, mask in zip(steps.tables, kept, strict=True)))


def column_masks(steps: Steps, *, with_encoder: bool) -> list[Tensor]:
    """Leaves out the columns that are never filled in training, whose weights would stay random."""
    masks = []
    for table, names in zip(steps.tables, (steps.schema[name] for name in ("step", "line", "control")), strict=True):
        names = ["present"] * (table.shape[-1] - len(names)) + names
        encoded = torch.maximum(columns_in(names, *FROM_ENCODER), torch.tensor([n.endswith("Meaning") for n in names]))
        masks.append((table.flatten(0, -2).abs().amax(0) > 0) * (1 - encoded * (not with_encoder)))
    return masks


def silence(member: Member, masks: list[Tensor]) -> None:
    step, lines, controls = masks
    readers = [(member.step[0], step), (member.lines.own, lines), (member.controls.own, controls)]
    with torch.no_grad():
        for layer, mask in [*readers, (member.lines.from_step, step), (member.controls.from_step, step)]:
            layer.get_parameter("weight").mul_(mask)


def train_member(steps: Steps, epochs: int, seed: int) -> Member:
    torch.manual_seed(seed)
    member = Member(steps.schema, dropout=0.1)
    count = len(steps.ids)
    optimizer = torch.optim.AdamW(member.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=epochs * -(-count // BATCH))
    for _ in range(epochs):
        for rows in torch.randperm(count).split(BATCH):
            chance = torch.rand(3, len(rows)) < ABSENT
            tables = without(steps.tables.take(rows), steps.schema, chance[0] | chance[2], chance[1] | chance[2])
            optimizer.zero_grad()
            torch.autograd.backward(loss_of(member(tables), steps.right[rows]))
            optimizer.step()
            schedule.step()
    return member.eval()


def balanced_accuracy(ok: Tensor, worked: Tensor) -> float:
    return round(50 * float(ok[worked].float().mean() + (~ok[~worked]).float().mean()), 1)


def report(judge: Judge, steps: Steps, calibration: dict[str, float]) -> None:
    outcomes = outcomes_within_facts(judge(*steps.tables), steps, calibration["scale"], calibration["bias"])
    ok = outcomes[:, 0] >= 0.5
    sure = (outcomes[:, 0] >= calibration["sureAbove"]) | (outcomes[:, 0] <= calibration["sureBelow"])
    for name, rows in steps.sources.items():
        wrong = (ok != steps.worked)[rows & sure].float().mean()
        accuracy = balanced_accuracy(ok[rows], steps.worked[rows])
        print(f"{name}: balanced accuracy {accuracy}, sure {sure[rows].float().mean():.1%}, of which wrong {wrong:.1%}")

    # Leak probes: without what the page did, or without what it said, accuracy must fall.
    everywhere, nowhere = torch.ones_like(ok), torch.zeros_like(ok)
    for name, masks in [
        ("lines", (everywhere, nowhere)),
        ("signals", (nowhere, everywhere)),
        ("both", (everywhere,) * 2),
    ]:
        ok = judge(*without(steps.tables, steps.schema, *masks))[:, 0] > 0
        print(f"without {name}: balanced accuracy {balanced_accuracy(ok, steps.worked)}")
    frames = steps.tables.step[:, steps.schema["step"].index("pixels.success")] >= 0.5
    print(f"the frames' own verdict: balanced accuracy {balanced_accuracy(frames, steps.worked)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=Path, default=Path(".cache/live/prepared"))
    parser.add_argument("--out", type=Path, default=Path(".cache/judge/export"))
    parser.add_argument("--epochs", type=int, default=9)
    parser.add_argument("--members", type=int, default=10)
    parser.add_argument(
        "--without-encoder", action="store_true", help="the ablation: letters are compared, not meanings"
    )
    args = parser.parse_args()
    torch.set_num_threads(1)

    steps, validation = (load_steps(args.steps / f"{split}.json") for split in ("train", "validation"))
    masks = column_masks(steps, with_encoder=not args.without_encoder)
    keep_columns(steps, masks)
    members = [train_member(steps, args.epochs, seed) for seed in range(args.members)]
    for member in members:
        silence(member, masks)
    judge = Judge(members).eval().requires_grad_(False)
    calibration = fit_calibration(judge(*validation.tables), validation)
    print(calibration)
    report(judge, validation, calibration)

    example = tuple(table[:1].contiguous() for table in validation.tables)
    graph = export_graph(judge, example, (None,) * len(example), list(Tables._fields), "answer")
    args.out.mkdir(parents=True, exist_ok=True)
    (args.out / "judge.onnx").write_bytes(graph)
    (args.out / "calibration.json").write_text(json.dumps(calibration, indent=2) + "\n")


if __name__ == "__main__":
    main()
