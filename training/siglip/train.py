"""Trains the SigLIP model's head in the paper's two phases, and keeps the epoch that validates best."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor

from training.data import Batch, Step
from training.losses import LOCALISATION_WEIGHT, contrastive_loss, localisation_loss, phase_two_loss
from training.model import pool
from training.siglip.data import collate_with_features, feature_file, load_steps_with_features
from training.siglip.features import read_metadata
from training.siglip.fit import fit, train_mode, validate
from training.siglip.head import SiglipCritic, SiglipInputs, from_small, save_head
from training.siglip.lora import add_lora, save_merged
from training.siglip.towers import VisionTower, load_towers
from training.weights import load_weights


def parse_arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=Path, nargs="+", help="prepared steps, with their features beside them")
    parser.add_argument("--validation", type=Path, nargs="+", required=True, help="the same, to choose the epoch on")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--start-from", type=Path, default=Path("public/models"), help="the small critic")
    parser.add_argument("--pretrain-epochs", type=int, default=10)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--batch", type=int, default=48)
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--small-rate", type=float, default=0, help="for the small critic's weights; 0 freezes them")
    parser.add_argument("--lora", type=Path, metavar="CHECKPOINT", help="adapt the vision tower in this folder too")
    parser.add_argument("--lora-rank", type=int, default=16)
    parser.add_argument("--lora-rate", type=float, default=1e-4)
    parser.add_argument("--threads", type=int, default=1)
    return parser.parse_args(arguments)


def phase_one_loss(critic: SiglipCritic, batch: Batch) -> Tensor:
    """Equations 12 and 13, on SigLIP's ΔF and its embedding of the action. The small critic has had its own."""
    assert isinstance(batch.inputs, SiglipInputs)
    features = batch.inputs.features
    seen = critic.branch(features)
    alpha = critic.branch.attention(seen.delta, features)
    contrast = contrastive_loss(pool(seen.delta, alpha), seen.texts[:, 0])
    return contrast + LOCALISATION_WEIGHT * localisation_loss(alpha, pool(features.look_views, batch.on_effect))


def adaptable_tower(args: argparse.Namespace, steps: Sequence[Step]) -> VisionTower:
    if any("patches" not in step.tensors for step in steps):
        sys.exit("LoRA needs the towers' inputs. Write the features with --with-inputs.")
    tower = load_towers(args.lora).vision_model
    add_lora(tower, args.lora_rank)
    return tower


def main(arguments: Sequence[str] | None = None) -> None:
    args = parse_arguments(arguments)
    torch.set_num_threads(args.threads)
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    steps = [step for index in args.steps for step in load_steps_with_features(index)]
    validation = {index.stem: load_steps_with_features(index) for index in args.validation}
    siglip, *others = (read_metadata(feature_file(index), "siglip") for index in [*args.steps, *args.validation])
    if any(other != siglip for other in others):
        sys.exit("These features come from more than one checkpoint.")

    everything = [*steps, *(step for held in validation.values() for step in held)]
    tower = adaptable_tower(args, everything).to(device) if args.lora else None
    collate = partial(collate_with_features, device=device, tower=tower)
    example = collate_with_features(steps[:1], device).inputs
    assert isinstance(example, SiglipInputs)
    critic = from_small(load_weights(args.start_from), example.features).to(device)
    print(f"the small critic: {validate(critic, validation, collate)[1]}", flush=True)

    def optimizer() -> torch.optim.Optimizer:
        added = set(critic.added_parameters())
        small = [p.requires_grad_(args.small_rate > 0) for p in critic.parameters() if p not in added]
        adapters = [] if tower is None else [p for p in tower.parameters() if p.requires_grad]
        groups = (critic.added_parameters(), args.rate), (small, args.small_rate), (adapters, args.lora_rate)
        return torch.optim.AdamW([{"params": group, "lr": rate} for group, rate in groups], weight_decay=0.1)

    def first_loss(batch: Sequence[Step]) -> Tensor:
        return phase_one_loss(critic, collate(batch))

    def second_loss(batch: Sequence[Step]) -> Tensor:
        return phase_two_loss(critic, collate(batch, augmented=True))

    train_mode(critic)
    good = [step for step in steps if step.tensors["outcome"] == 0]
    for epoch, loss in enumerate(fit(optimizer(), good, first_loss, args.pretrain_epochs, args.batch), 1):
        print(f"phase 1, epoch {epoch}: loss {loss:.3f}", flush=True)

    best = -1.0
    for epoch, loss in enumerate(fit(optimizer(), steps, second_loss, args.epochs, args.batch), 1):
        score, line = validate(critic, validation, collate)
        print(f"phase 2, epoch {epoch}: loss {loss:.3f}, {line}{', kept' if score > best else ''}", flush=True)
        if score > best:
            best = score
            pins = siglip if tower is None else save_merged(tower, args.lora, siglip, args.out / "checkpoint")
            save_head(critic, pins, args.out)
        train_mode(critic)


if __name__ == "__main__":
    main()
