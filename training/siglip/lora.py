"""Low-rank adaptation of the vision tower, as in the paper's larger recipe."""

import hashlib
import shutil
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from training.siglip.towers import CHECKPOINT_FILE, SelfAttention, VisionTower

ADAPTED = ("q_proj", "k_proj", "v_proj", "out_proj")


class Adapted(nn.Module):
    """A frozen linear layer, plus an update of low rank that starts at zero."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, tokens: Tensor) -> Tensor:
        adapted: Tensor = self.frozen(tokens) + tokens @ self.down.T @ self.up.T
        return adapted


def add_lora(tower: VisionTower, rank: int) -> None:
    for attention in [module for module in tower.modules() if isinstance(module, SelfAttention)]:
        for name in ADAPTED:
            setattr(attention, name, Adapted(getattr(attention, name), rank))


def save_merged(tower: VisionTower, source: Path, siglip: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Writes an ordinary checkpoint with the updates folded in, and gives its pins."""
    weights = load_file(source / CHECKPOINT_FILE)
    for name, layer in tower.named_modules():
        if isinstance(layer, Adapted):
            weights[f"vision_model.{name}.weight"] = (layer.frozen.weight + layer.up @ layer.down).detach().cpu()
    folder.mkdir(parents=True, exist_ok=True)
    for name in siglip["files"].keys() - {CHECKPOINT_FILE}:
        shutil.copyfile(source / name, folder / name)
    partial = folder / f"{CHECKPOINT_FILE}.partial"
    save_file(weights, partial)
    merged = partial.replace(folder / CHECKPOINT_FILE)
    with merged.open("rb") as file:
        pin = {"bytes": merged.stat().st_size, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}
    return {"files": {**siglip["files"], CHECKPOINT_FILE: pin}, "looks": siglip["looks"]}
