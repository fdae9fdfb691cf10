"""Crops and their words, as `lab/siglip/pairs.ts` writes them."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from training.siglip.towers import Packed, VisionTower


class Pairs(NamedTuple):
    patches: Tensor  # [pairs, patches, 3 * patch * patch]
    positions: Tensor
    tokens: Tensor
    # What the quantized towers made of them.
    pictures: Tensor
    texts: Tensor


def read_pairs(folder: Path) -> Pairs:
    index = json.loads((folder / "index.json").read_text())
    positions, tokens = torch.tensor(index["positions"]), torch.tensor(index["tokens"])
    patches = torch.from_numpy(np.fromfile(folder / "patches.bin", np.uint8)).view(len(tokens), len(positions), -1)
    pictures, texts = (
        torch.from_numpy(np.fromfile(folder / f"{name}.bin", np.float32)).view(len(tokens), -1)
        for name in ("pictures", "texts")
    )
    return Pairs(patches, positions, tokens, pictures, texts)


def encode_crops(tower: VisionTower, patches: Tensor, positions: Tensor) -> Tensor:
    count = len(positions)
    alone = torch.zeros(count, count, device=patches.device), torch.full((1, count), 1 / count, device=patches.device)
    return torch.cat([tower(Packed(crop.float(), positions, *alone)) for crop in patches])
