"""Trains one of the reader's two networks on rendered text. Run it again to resume."""

import argparse
import time
from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from training.checkpoint import digest_of, load_checkpoint, save_checkpoint
from training.muon import Muon
from training.reader.networks import PLACE_SCALE, GlyphNetwork, LineNetwork
from training.reader.shards import FOLDER, Glyphs, Lines

PEAK_RATE = 6e-3
WARM_UP = 60
AT_PEAK = 0.3
SAVE_EVERY = 250

Loss = Callable[[int, float], tuple[Tensor, Tensor]]
"""From the step and the share of the run that is done: the loss, and the share of examples or frames that is right."""


def line_task() -> tuple[nn.Module, Loss]:
    lines = Lines()
    network = LineNetwork(len(lines.alphabet))

    def loss(step: int, done: float) -> tuple[Tensor, Tensor]:
        batch = lines.batch(step)
        logits, places = network(batch.ink).split(network.classes, 1)
        chances = logits.log_softmax(1)
        firsts, counts = batch.spans.T
        frames = (firsts + torch.arange(int(counts.max()))[:, None]).clamp(max=len(chances) - 1)
        by_line = chances.index_select(0, frames.flatten()).unflatten(0, frames.shape)
        texts, lengths = torch.from_numpy(np.concatenate(batch.texts)), torch.tensor([len(t) for t in batch.texts])
        ctc = functional.ctc_loss(by_line, texts, counts, lengths, reduction="none", zero_infinity=True)
        # Known places teach quickly at first; CTC then frees the network from their exact edges.
        dense = functional.nll_loss(chances, batch.classes, reduction="sum") * max(0.5 - 2 * done, 0.03)
        placing = functional.smooth_l1_loss(
            places[batch.wide_frames], batch.places / PLACE_SCALE, beta=0.3, reduction="sum"
        )
        return (ctc.sum() + dense + 0.15 * placing) / 400, (ctc < np.log(2)).float().mean()

    return network, loss


def glyph_task() -> tuple[nn.Module, Loss]:
    glyphs = Glyphs()
    network = GlyphNetwork(glyphs.names)

    def loss(step: int, _done: float) -> tuple[Tensor, Tensor]:
        ink, classes = glyphs.batch(step)
        logits = network(ink)
        return functional.cross_entropy(logits, classes), (logits.argmax(1) == classes).float().mean()

    return network, loss


def optimizers_for(network: nn.Module) -> list[torch.optim.Optimizer]:
    inner = [p for name, p in network.named_parameters() if p.ndim > 1 and not name.startswith(("head", "shared"))]
    others = [p for p in network.parameters() if all(p is not matrix for matrix in inner)]
    return [Muon(inner, weight_decay=0.05), torch.optim.AdamW(others, betas=(0.9, 0.99), weight_decay=0.02, fused=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["lines", "glyphs"])
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)

    network, loss_at = line_task() if args.network == "lines" else glyph_task()
    optimizers = optimizers_for(network)
    path, settings = FOLDER / f"{args.network}.pt", {"corpus": digest_of(FOLDER / "corpus.json")}
    first_step = 0
    if path.exists():
        state = load_checkpoint(path, settings)
        network.load_state_dict(state["model"])
        for optimizer, saved in zip(optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        first_step = state["step"]

    recent = []
    for step in range(first_step + 1, args.steps + 1):
        done = step / args.steps
        cooled = max(done - AT_PEAK, 0) / (1 - AT_PEAK)
        loss, right = loss_at(step, done)
        network.zero_grad()
        torch.autograd.backward(loss)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = PEAK_RATE * min(step / WARM_UP, 1 - 0.995 * cooled**0.5)
            optimizer.step()
        recent.append((loss.item(), right.item()))
        if step % SAVE_EVERY == 0 or step == args.steps:
            mean_loss, mean_right = np.mean(recent, 0)
            print(f"step {step}: loss {mean_loss:.3f}, {mean_right:.1%} right, {time.process_time():.0f} s", flush=True)
            recent.clear()
            saved = [optimizer.state_dict() for optimizer in optimizers]
            save_checkpoint({"model": network.state_dict(), "optimizers": saved, "step": step}, path, settings)


if __name__ == "__main__":
    main()
