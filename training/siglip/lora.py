"""Low-rank adaptation of the vision tower, as in the paper's larger recipe."""

import argparse
import shutil
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from training.losses import contrastive_loss
from training.siglip.pairs import Pairs, encode_crops, read_pairs
from training.siglip.towers import CHECKPOINT_FILE, SelfAttention, VisionTower, load_towers

BATCH = 32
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


def save_merged(tower: VisionTower, source: Path, folder: Path) -> None:
    """Writes an ordinary checkpoint with the updates folded in."""
    weights = load_file(source / CHECKPOINT_FILE)
    for name, layer in tower.named_modules():
        if isinstance(layer, Adapted):
            weights[f"vision_model.{name}.weight"] = (layer.frozen.weight + layer.up @ layer.down).detach().cpu()
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        shutil.copyfile(source / name, folder / name)
    partial = folder / f"{CHECKPOINT_FILE}.partial"
    save_file(weights, partial)
    partial.replace(folder / CHECKPOINT_FILE)


def loss_of(tower: VisionTower, pairs: Pairs, chosen: Tensor) -> Tensor:
    """Equation 12, between each crop and its words. The text tower stays frozen."""
    embeddings = encode_crops(tower, pairs.patches[chosen], pairs.positions)[:, pairs.texts.shape[1] :]
    return contrastive_loss(embeddings, pairs.texts[chosen])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, help="the --out folder of lab/siglip/lora-pairs.ts")
    parser.add_argument("--checkpoint", type=Path, required=True)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--rank", type=int, default=16)
    parser.add_argument("--rate", type=float, default=1e-4)
    parser.add_argument("--epochs", type=int, default=5)
    args = parser.parse_args(arguments)
    torch.manual_seed(0)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    pairs = Pairs._make(table.to(device) for table in read_pairs(args.pairs))
    tower = load_towers(args.checkpoint).vision_model
    add_lora(tower, args.rank)
    optimizer = torch.optim.AdamW([p for p in tower.to(device).parameters() if p.requires_grad], args.rate)
    for epoch in range(args.epochs):
        for chosen in torch.randperm(len(pairs.texts)).split(BATCH):
            loss = loss_of(tower, pairs, chosen)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
        print(f"epoch {epoch + 1}: loss {loss.item():.3f}", flush=True)
    save_merged(tower, args.checkpoint, args.out)


if __name__ == "__main__":
    main()
