"""Prepared steps, joined to SigLIP's features of them."""

import sys
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.utils.rnn import pad_sequence

from training.augment import augment
from training.data import Batch, Step, collate, load_steps
from training.siglip.features import encode_looks, read_features, read_metadata
from training.siglip.head import Features, with_features
from training.siglip.towers import VisionTower


def feature_file(index: Path) -> Path:
    return index.with_suffix(".siglip.safetensors")


def load_steps_with_features(index: Path) -> list[Step]:
    steps, path = load_steps(index), feature_file(index)
    if not path.exists() or read_metadata(path, "ids") != [step.id for step in steps]:
        sys.exit(f"{path} is missing, or holds other steps than {index}. Write it with lab/siglip/features.ts.")
    for step, features in zip(steps, read_features(path), strict=True):
        if len(features["look_views"]) != len(step.tensors["view_numbers"]):
            sys.exit(f"Step {step.id} has other views in {path} than in {index}. Prepare it without --augment.")
        step.tensors |= features
    return steps


def collate_with_features(
    steps: Sequence[Step], device: torch.device, *, augmented: bool = False, tower: VisionTower | None = None
) -> Batch:
    """With a `tower`, the looks are encoded anew, so that gradients reach it."""
    batch = augment(collate(steps, device)) if augmented else collate(steps, device)
    columns = {name: [step.tensors[name] for step in steps] for name in Features._fields}
    if tower is not None:
        looks = [encode_looks(tower, step.tensors) for step in steps]
        columns |= {"looks_before": [look[0] for look in looks], "looks_after": [look[1] for look in looks]}
    features = Features(*(pad_sequence(column, batch_first=True).to(device) for column in columns.values()))
    return batch._replace(inputs=with_features(batch.inputs, features))
