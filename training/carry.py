"""Carries weights over to new columns, by name, so that training can go on from them. New parts start silent."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from torch import Tensor

from training.data import Step, load_steps
from training.inputs import COLUMNS, WIDTHS
from training.model import Architecture, Critic
from training.weights import read_weights, save_weights


def carry(
    architecture: Architecture, old: dict[str, Tensor], columns: dict[str, list[str]], steps: list[Step]
) -> Critic:
    critic = Critic(replace(architecture, widths=WIDTHS))
    critic.fit_standardisation(steps)
    state = critic.state_dict()
    for table, names in COLUMNS.items():
        kept = [name for name in names if name in columns[table]]
        to, source = [names.index(name) for name in kept], [columns[table].index(name) for name in kept]
        state[f"embed.{table}.0.weight"].zero_()
        for name in (f"standardise.{table}.mean", f"standardise.{table}.scale", f"embed.{table}.0.weight"):
            state[name][..., to] = old.pop(name)[..., source].float()
    critic.load_state_dict(state | {name: tensor for name, tensor in old.items() if tensor.shape == state[name].shape})
    return critic.eval()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a model folder, with its critic.safetensors")
    parser.add_argument("schema", type=Path, help="the training/schema.json that it was trained with")
    parser.add_argument("steps", type=Path, help="prepared steps, which give the new columns their scale")
    parser.add_argument("--out", type=Path, required=True, help="a folder for --start-from")
    args = parser.parse_args(arguments)
    columns = json.loads(args.schema.read_text())["pixels"]["columns"]
    save_weights(carry(*read_weights(args.model), columns, load_steps(args.steps)), args.out)


if __name__ == "__main__":
    main()
