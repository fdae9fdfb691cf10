"""Reads the features that `lab/siglip/features.ts` wrote."""

import json
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file
from torch import Tensor

from training.layers import EXCLUDED
from training.siglip.towers import Packed, VisionTower

PER_STEP = ("looks_before", "looks_after", "texts", "token_ids")
PER_PATCH = ("patches", "positions", "patch_pictures")


def read_metadata(path: Path, key: str) -> Any:
    with safe_open(path, "pt") as file:
        return json.loads(file.metadata()[key])


def read_features(path: Path) -> list[dict[str, Tensor]]:
    """Each step's features and, if the file has them, the towers' inputs."""
    tensors = load_file(path)
    parts = {"look_views": tensors["look_views"].split(tensors["views"].tolist())}
    parts |= {name: tensors[name].unbind() for name in PER_STEP if name in tensors}
    parts |= {name: tensors[name].split(tensors["patch_counts"].tolist()) for name in PER_PATCH if name in tensors}
    return [{name: part[i] for name, part in parts.items()} for i in range(len(tensors["views"]))]


def encode_looks(tower: VisionTower, step: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
    """A step's `looks_before` and `looks_after`, from its patches."""
    device = tower.head.probe.device
    patches, positions, pictures = (step[name].to(device) for name in PER_PATCH)
    members = (pictures.unique()[:, None] == pictures).float()
    bias = EXCLUDED * (pictures[:, None] != pictures)
    features = tower(Packed(patches.float(), positions, bias, members / members.sum(1, keepdim=True)))
    kinds = torch.eye(step["look_views"].shape[1])[:, step["look_views"].any(0)].to(device)
    return kinds @ features[0::2], kinds @ features[1::2]
