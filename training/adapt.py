"""Turns weights of input 1 into weights of input 2, and teaches only the new ones from the old network and labels."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from training.data import Step, collate, load_steps, ordered_batches, shuffled_batches
from training.inputs import COLUMNS, INPUT_VERSION, WIDTHS
from training.legacy import first_columns, stand_ins
from training.losses import OUTCOME_WEIGHT, label_loss
from training.model import Critic, Outputs
from training.validation import summarise
from training.weights import load_weights, save_weights

CPU = torch.device("cpu")
BATCH = 48
TEMPERATURE = 2.0
RIDGE = 10.0
# About what standardising gives a column that is mostly zero.
NEW_COLUMN_SCALE = 4.0


def convert(old: Critic) -> Critic:
    """Answers as the old network does without its trigrams, with tones in the place of its cue words."""
    new = Critic(replace(old.architecture, widths=WIDTHS, input=INPUT_VERSION))
    state = {name: tensor.clone() for name, tensor in old.state_dict().items() if name != "text.table.weight"}
    state["text.project.weight"] = torch.zeros_like(new.text.project.weight)
    for table, columns in COLUMNS.items():
        earlier = first_columns(table)
        mean, scale = (state[f"standardise.{table}.{name}"] for name in ("mean", "scale"))
        shares = torch.tensor([[stand_ins(column).get(name, 0.0) for column in columns] for name in earlier])
        kept = torch.tensor([[float(name == column) for column in columns] for name in earlier])
        new_mean, new_scale = mean @ kept, scale @ kept + NEW_COLUMN_SCALE * (1 - kept.sum(0))
        unscaled = state[f"embed.{table}.0.weight"] * scale
        state[f"embed.{table}.0.weight"] = unscaled @ shares / new_scale
        state[f"embed.{table}.0.bias"] += unscaled @ (shares @ new_mean - mean)
        state[f"standardise.{table}.mean"], state[f"standardise.{table}.scale"] = new_mean, new_scale
    new.load_state_dict(state)
    return new.eval()


def unfreeze_new_weights(critic: Critic) -> list[Tensor]:
    critic.requires_grad_(False)
    weights: list[Tensor] = [critic.get_parameter("text.project.weight").requires_grad_()]
    for table in ("line", "summary"):
        weight = critic.get_parameter(f"embed.{table}.0.weight").requires_grad_()
        is_tone = torch.tensor([name.startswith("tone.") for name in COLUMNS[table]])
        weight.register_hook(is_tone.mul)
        weights.append(weight)
    return weights


def answers_of(outputs: Outputs) -> Tensor:
    return torch.cat([outputs.success_logit[:, None], outputs.progress[:, None], outputs.outcome_logits], 1)


def imitation_loss(student: Tensor, teacher: Tensor) -> Tensor:
    progress = functional.mse_loss(student[:, 1], teacher[:, 1])
    student, teacher = student / TEMPERATURE, teacher / TEMPERATURE
    success = functional.binary_cross_entropy_with_logits(student[:, 0], teacher[:, 0].sigmoid())
    outcome = functional.cross_entropy(student[:, 2:], teacher[:, 2:].softmax(1))
    return progress + TEMPERATURE**2 * (success + OUTCOME_WEIGHT * outcome)


@torch.no_grad()
def add_teacher(steps: list[Step], old: Critic, old_steps: list[Step]) -> None:
    if [step.id for step in steps] != [step.id for step in old_steps]:
        sys.exit("--old-steps must hold the same steps, prepared in the same way with the old folder as --model.")
    answers = torch.cat([answers_of(old(batch.inputs, batch.present)) for batch in ordered_batches(old_steps, CPU)])
    for step, answer in zip(steps, answers, strict=True):
        step.tensors["teacher"] = answer


@torch.no_grad()
def fit_projection(critic: Critic, steps: list[Step], old: Critic, old_steps: list[Step]) -> None:
    """A ridge regression from each text's vector to what the old network made of its trigrams."""
    vectors, trigrams = (
        torch.cat([step.tensors[name] for step in each for name in ("line_texts", "intent_texts")])
        for each in (steps, old_steps)
    )
    encoded = vectors.any(1)
    vectors, wanted = vectors[encoded], old.text(trigrams[encoded]) - old.text.project.bias
    gram = vectors.T @ vectors + RIDGE * torch.eye(vectors.shape[1])
    critic.text.project.weight.copy_(torch.linalg.solve(gram, vectors.T @ wanted).T)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="a model folder of input 1, with its critic.safetensors")
    parser.add_argument("--steps", type=Path, nargs="*", default=[], help="prepared steps; without any, only converts")
    parser.add_argument("--old-steps", type=Path, nargs="*", default=[], help="the same, prepared for the old folder")
    parser.add_argument("--validation", type=Path, nargs="*", default=[], help="prepared steps to report on")
    parser.add_argument("--out", type=Path, required=True, help="a folder that training.export can read")
    parser.add_argument("--label-weight", type=float, default=0.5, help="of the labels, beside the old network")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=3e-3)
    args = parser.parse_args(arguments)
    torch.set_num_threads(1)
    torch.manual_seed(0)

    old = load_weights(args.old)
    critic = convert(old)
    validation = {index.stem: load_steps(index) for index in args.validation}
    steps = [step for index in args.steps for step in load_steps(index)]
    if steps:
        old_steps = [step for index in args.old_steps for step in load_steps(index)]
        add_teacher(steps, old, old_steps)
        fit_projection(critic, steps, old, old_steps)
        optimizer = torch.optim.Adam(unfreeze_new_weights(critic))
        batches = [batch for epoch in range(args.epochs) for batch in shuffled_batches(steps, BATCH, epoch)]
        critic.text.train()
        for number, chosen in enumerate(batches):
            optimizer.param_groups[0]["lr"] = args.rate * (1 - number / len(batches))
            batch, taught = collate(chosen, CPU), torch.stack([step.tensors["teacher"] for step in chosen])
            outputs = critic(batch.inputs, batch.present)
            loss = imitation_loss(answers_of(outputs), taught) + args.label_weight * label_loss(outputs, batch)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
    for name, held in validation.items():
        print(f"{name}: {summarise(critic, held)}")
    save_weights(critic, args.out)


if __name__ == "__main__":
    main()
