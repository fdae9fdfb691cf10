"""Distils the SigLIP model into the small critic. Keep the result only if it beats a run with `--weight 0`."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from training.augment import augment
from training.data import Step, collate, load_steps
from training.losses import OUTCOME_WEIGHT, phase_two_loss
from training.siglip.data import collate_with_features, load_steps_with_features
from training.siglip.fit import fit, logits_of, train_mode, validate
from training.siglip.head import load_head
from training.weights import load_weights, save_weights

TEMPERATURE = 2.0
BATCH = 48


def distillation_loss(student: Tensor, teacher: Tensor) -> Tensor:
    """A row is the logit of success, then those of the outcomes."""
    student, teacher = student / TEMPERATURE, teacher / TEMPERATURE
    success = functional.binary_cross_entropy_with_logits(student[:, 0], teacher[:, 0].sigmoid())
    outcome = functional.cross_entropy(student[:, 1:], teacher[:, 1:].softmax(1))
    return TEMPERATURE**2 * (success + OUTCOME_WEIGHT * outcome)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=Path, nargs="+", help="prepared steps, with their features beside them")
    parser.add_argument("--validation", type=Path, nargs="+", required=True, help="prepared steps to report on")
    parser.add_argument("--teacher", type=Path, required=True, help="the --out folder of training.siglip.train")
    parser.add_argument("--out", type=Path, required=True, help="a folder that training.export can read")
    parser.add_argument("--start-from", type=Path, default=Path("public/models"))
    parser.add_argument("--weight", type=float, default=1, help="of the teacher, beside the labels")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--rate", type=float, default=2e-4)
    args = parser.parse_args(arguments)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    device = torch.device("cpu")

    steps = [step for index in args.steps for step in load_steps_with_features(index)]
    validation = {index.stem: load_steps(index) for index in args.validation}
    taught = logits_of(load_head(args.teacher), steps, partial(collate_with_features, device=device))
    for step, logits in zip(steps, taught, strict=True):
        step.tensors["teacher"] = logits
    student = load_weights(args.start_from)

    def loss_of(chosen: Sequence[Step]) -> Tensor:
        train_mode(student)
        batch = augment(collate(chosen, device))
        out = student(batch.inputs, batch.present)
        logits = torch.cat([out.success_logit[:, None], out.outcome_logits], 1)
        lesson = distillation_loss(logits, torch.stack([step.tensors["teacher"] for step in chosen]))
        total: Tensor = phase_two_loss(student, batch) + args.weight * lesson
        return total

    def figures() -> str:
        return validate(student, validation, partial(collate, device=device))[1]

    print(f"before: {figures()}")
    optimizer = torch.optim.AdamW(student.parameters(), args.rate)
    for epoch, loss in enumerate(fit(optimizer, steps, loss_of, args.epochs, BATCH), 1):
        print(f"epoch {epoch}: loss {loss:.3f}, {figures()}", flush=True)
    save_weights(student, args.out)


if __name__ == "__main__":
    main()
