"""Trains the icon network on what lab/appearance/drills.ts drew, for a given time, and writes its graph."""

import argparse
import json
import math
import time
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional

from training.appearance.icons import INK_SIZE, IconNetwork
from training.inputs import MEANING_WIDTH
from training.muon import Muon
from training.onnx_graph import export_graph

BATCH = 256
OTHER_PHRASES = 256
SHARPNESS = 16
RATE = 4e-3
# Stands in for wordings and languages that the drills lack.
MEANING_NOISE = 0.03


class Drills:
    def __init__(self, folder: Path) -> None:
        index = json.loads((folder / "index.json").read_text())
        self.inks = torch.from_numpy(np.fromfile(folder / "inks.bin", np.uint8)).view(-1, 1, INK_SIZE, INK_SIZE)
        self.meanings = torch.from_numpy(np.fromfile(folder / "meanings.bin", np.float32)).view(-1, MEANING_WIDTH)
        self.kinds, self.concepts = torch.tensor(index["kinds"]), torch.tensor(index["concepts"])
        # Text has the concept -1, and so the last row of each table.
        self.weights = torch.tensor([*index["weights"], 1.0])[self.concepts]
        self.names = torch.zeros(len(index["weights"]) + 1, len(self.meanings), dtype=torch.bool)
        for concept, phrases in enumerate(index["phrasesOf"]):
            self.names[concept, phrases] = True
        self.phrases_of: list[list[int]] = index["phrasesOf"]


def vary(ink: Tensor) -> Tensor:
    """Other proportions and weights of stroke."""
    count = len(ink)
    warp = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([[0.06, 0.025, 0.03], [0.025, 0.06, 0.03]])
    grid = functional.affine_grid(warp, list(ink.shape), align_corners=False)
    moved = functional.grid_sample(ink / 255, grid, align_corners=False)
    varied: Tensor = 255 * (moved + 1e-4) ** (0.35 * torch.randn(count, 1, 1, 1)).exp()
    return varied.contiguous(memory_format=torch.channels_last)


def loss_of(network: IconNetwork, drills: Drills, random: np.random.Generator) -> Tensor:
    chosen = torch.multinomial(drills.weights, BATCH, replacement=True)
    embeddings, kinds = network.crops(vary(drills.inks[chosen]))
    concepts = drills.concepts[chosen]
    embeddings, concepts = embeddings[concepts >= 0], concepts[concepts >= 0]
    own = [(phrases := drills.phrases_of[concept])[random.integers(len(phrases))] for concept in concepts.tolist()]
    phrases_seen = torch.cat([torch.tensor(own), torch.randint(len(drills.meanings), (OTHER_PHRASES,))])
    meanings = drills.meanings[phrases_seen]
    logits = SHARPNESS * embeddings @ network.words(meanings + MEANING_NOISE * torch.randn_like(meanings)).T
    fits = drills.names[concepts][:, phrases_seen].float()
    to_words = functional.cross_entropy(logits, fits / fits.sum(1, keepdim=True))
    fitted = fits.T[: len(own)]
    to_crops = functional.cross_entropy(logits.T[: len(own)], fitted / fitted.sum(1, keepdim=True))
    return to_words + to_crops + functional.cross_entropy(kinds, drills.kinds[chosen])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drills", type=Path)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--minutes", type=float, default=7, help="of processor time")
    parser.add_argument("--within", type=float, default=math.inf, help="minutes on the clock, for a busy machine")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    drills, network, random = Drills(args.drills), IconNetwork(), np.random.default_rng(0)
    matrices = {parameter for parameter in network.crops.parameters() if parameter.ndim == 4 and parameter.shape[1] > 1}
    others = [parameter for parameter in network.parameters() if parameter not in matrices]
    optimizers = (
        Muon([p for p in network.parameters() if p in matrices], 0.05),
        torch.optim.AdamW(others, weight_decay=0.05),
    )

    used, began, step, mean = time.process_time(), time.monotonic(), 0, 0.0
    while (done := max((time.process_time() - used) / args.minutes, (time.monotonic() - began) / args.within) / 60) < 1:
        loss = loss_of(network, drills, random)
        torch.autograd.backward(loss)
        step, mean = step + 1, 0.95 * mean + 0.05 * loss.item()
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = RATE * min(step / 40, 1) * (1 + math.cos(math.pi * done)) / 2
            optimizer.step()
            optimizer.zero_grad()
        if step % 200 == 0:
            print(f"step {step}, {done:.0%}: loss {mean:.3f}", flush=True)

    args.out.mkdir(parents=True, exist_ok=True)
    save_file(network.state_dict(), args.out / "icons.safetensors")
    example = torch.zeros(5, 1, INK_SIZE, INK_SIZE), torch.zeros(1, MEANING_WIDTH)
    shapes = {0: torch.export.Dim("crops", max=64)}, None
    (args.out / "icons.onnx").write_bytes(export_graph(network, example, shapes, ["ink", "meaning"], "embeddings"))


if __name__ == "__main__":
    main()
