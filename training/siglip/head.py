"""The SigLIP model's head: the small critic, with SigLIP's features added beside its own."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from training.inputs import Inputs, Present
from training.layers import EXCLUDED, mlp
from training.model import Architecture, Critic, Difference, architecture_of, pool
from training.siglip.features import read_metadata

HEAD_FILE = "head.safetensors"
# Narrow, since a few thousand steps must train it.
BRANCH_WIDTH = 32
FEATURE_DROPOUT = 0.3
# Brings cosines between SigLIP's pictures and texts, which seldom pass 0.15, to about 1.
MATCH_SCALE = 15.0


class Features(NamedTuple):
    """What `src/model/siglip/feeds.ts` makes. An absent look or task is zero."""

    looks_before: Tensor  # [batch, looks, 2 * width]: the mean patch feature, then the embedding
    looks_after: Tensor
    look_views: Tensor  # [batch, views, looks]: 1 where a look joins a view
    texts: Tensor  # [batch, 2, width]: the action and the task


class SiglipInputs(Inputs):
    """The small critic's methods pass this along as their own input, and `SiglipCritic.encode` finds the features."""

    features: Features


def with_features(inputs: Inputs, features: Features) -> SiglipInputs:
    joined = SiglipInputs(*inputs)
    joined.features = features
    return joined


class Seen(NamedTuple):
    after: Tensor  # F of the after frame
    delta: Tensor  # ΔF
    texts: Tensor  # [h_a; h_l]
    matches: Tensor  # For each look, how well each frame matches each text, and how far the frames differ


def unit(vectors: Tensor) -> Tensor:
    # The exporter takes a term of 1e-8 for zero and drops it, and an absent look would then be 0 / 0.
    return vectors / ((vectors * vectors).sum(-1, keepdim=True) + 1e-4).sqrt()


class Branch(nn.Module):
    """Narrows SigLIP's features. Phase 1 trains this alone."""

    def __init__(self, tower_width: int) -> None:
        super().__init__()
        self.tower_width = tower_width
        self.pictures = nn.Linear(2 * tower_width, BRANCH_WIDTH, bias=False)
        self.texts = nn.Linear(tower_width, BRANCH_WIDTH, bias=False)
        self.log_beta = nn.Parameter(torch.zeros(1))

    def _narrow(self, layer: nn.Linear, units: Tensor) -> Tensor:
        narrowed: Tensor = layer(nn.functional.dropout(units, FEATURE_DROPOUT, self.training))
        return narrowed * float(self.tower_width**0.5)

    def forward(self, features: Features) -> Seen:
        width, texts = self.tower_width, unit(features.texts)
        before, after = (
            torch.cat([unit(looks[..., :width]), unit(looks[..., width:])], -1)
            for looks in (features.looks_before, features.looks_after)
        )
        change = after - before  # Equation 2
        matches = [MATCH_SCALE * frame[..., width:] @ texts.transpose(1, 2) for frame in (before, after)]
        distance = ((change * change).sum(-1, keepdim=True) + 1e-8).sqrt()
        return Seen(
            self._narrow(self.pictures, after),
            self._narrow(self.pictures, change),
            self._narrow(self.texts, texts),
            torch.cat([*matches, distance], -1),
        )

    def attention(self, delta: Tensor, features: Features) -> Tensor:
        """Equations 3 and 4, over the looks."""
        logits = ((delta * delta).sum(-1) + 1e-8).sqrt() * torch.exp(-self.log_beta)
        return (logits + EXCLUDED * (1 - features.look_views.sum(1))).softmax(-1)


class SiglipCritic(Critic):
    """Every outlet of the branch starts at zero, so an untrained head answers as the small critic does."""

    def __init__(self, architecture: Architecture, tower_width: int, looks: int) -> None:
        super().__init__(architecture)
        self.branch, self.looks = Branch(tower_width), looks
        self.matches = mlp(5 * looks, 2 * BRANCH_WIDTH, BRANCH_WIDTH)
        names = ("after", "delta", "action", "task", "matches")
        outlets = {name: nn.Linear(BRANCH_WIDTH, architecture.width, bias=False) for name in names}
        for outlet in outlets.values():
            nn.init.zeros_(outlet.weight)
        self.outlets = nn.ModuleDict(outlets)

    def added_parameters(self) -> list[nn.Parameter]:
        return [*self.branch.parameters(), *self.matches.parameters(), *self.outlets.parameters()]

    def encode(self, inputs: Inputs, present: Present | None) -> tuple[Difference, Tensor, Tensor]:
        assert isinstance(inputs, SiglipInputs)
        own, places, context = super().encode(inputs, present)
        seen, to_views = self.branch(inputs.features), inputs.features.look_views
        after = own.after + to_views @ self.outlets["after"](seen.after)
        delta = own.delta + to_views @ self.outlets["delta"](seen.delta)
        magnitude = ((delta * delta).sum(-1) + 1e-8).sqrt()  # Equation 3
        alpha = self.encoder.change_region_attention(magnitude, present)

        matches = self.outlets["matches"](self.matches(seen.matches.reshape(-1, 1, 5 * self.looks)))
        action, task = self.outlets["action"](seen.texts[:, :1]), self.outlets["task"](seen.texts[:, 1:])
        context = context + torch.cat([action + matches, action, task], 1)
        return Difference(after, delta, magnitude, alpha, pool(delta, alpha)), places, context


def from_small(small: Critic, features: Features) -> SiglipCritic:
    critic = SiglipCritic(small.architecture, features.texts.shape[-1], features.look_views.shape[-1])
    critic.load_state_dict(small.state_dict(), strict=False)
    return critic


def save_head(critic: SiglipCritic, siglip: dict[str, Any], folder: Path) -> None:
    """`siglip` pins the towers whose features it was trained on."""
    settings = {**asdict(critic.architecture), "tower_width": critic.branch.tower_width, "looks": critic.looks}
    folder.mkdir(parents=True, exist_ok=True)
    partial = folder / f"{HEAD_FILE}.partial"
    tensors = {name: tensor.cpu().contiguous() for name, tensor in critic.state_dict().items()}
    save_file(tensors, partial, {"architecture": json.dumps(settings), "siglip": json.dumps(siglip)})
    partial.replace(folder / HEAD_FILE)


def load_head(folder: Path) -> SiglipCritic:
    settings = read_metadata(folder / HEAD_FILE, "architecture")
    sizes = settings.pop("tower_width"), settings.pop("looks")
    critic = SiglipCritic(architecture_of(settings), *sizes)
    critic.load_state_dict(load_file(folder / HEAD_FILE))
    return critic.eval()
