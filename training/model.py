"""The critic: equations 1 to 10 of the paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor, nn

from training.data import Step
from training.inputs import INPUT_VERSION, OUTCOMES, SIGNS, Inputs, Present, Widths
from training.layers import EXCLUDED, UNPACKED, Attention, Block, Packing, Standardise, TextProjection, mlp
from training.legacy import TrigramEncoder
from training.words import WordParts, blanked

Variant = Literal[
    "full",
    "uniform-attention",
    "success-only",
    "pixel-critic",
    "text-critic",
    "no-difference",
    "no-statistics",
    "no-difference-or-statistics",
]


@dataclass(frozen=True)
class Architecture:
    widths: Widths
    width: int = 96
    heads: int = 4
    layers: int = 3
    dropout: float = 0.08
    variant: Variant = "full"
    input: int = INPUT_VERSION


def architecture_of(settings: dict[str, Any]) -> Architecture:
    """From a weights file. Those of input 1 do not say so."""
    return Architecture(**{"input": 1, **settings, "widths": Widths(**settings["widths"])})


class Difference(NamedTuple):
    after: Tensor  # F of the after frame
    delta: Tensor  # ΔF
    magnitude: Tensor  # M
    alpha: Tensor
    attended: Tensor  # v_Δ


class Outputs(NamedTuple):
    success_logit: Tensor
    progress: Tensor
    outcome_logits: Tensor
    alpha: Tensor
    magnitude: Tensor
    signs: Tensor  # For each view and then each line, the logits of `SIGNS`


class VisualDifferenceEncoder(nn.Module):
    """Section 3.2. It is local: a view whose pixels did not change has a ΔF of exactly zero."""

    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.variant = architecture.variant
        self.width = architecture.width
        self.convolutions = nn.Sequential(*self._stage(3, 32, 4, 4, 0), *self._stage(32, 64, 3, 2, 1))
        self.project = nn.Linear(4 * 4 * 64, self.width)
        self.gate = mlp(self.width, self.width, self.width)
        self.log_beta = nn.Parameter(torch.zeros(1))

    @staticmethod
    def _stage(inputs: int, outputs: int, kernel: int, stride: int, padding: int) -> list[nn.Module]:
        return [nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]

    def features(self, before: Tensor, after: Tensor, present: Present | None) -> tuple[Tensor, Tensor]:
        """Equation 1: one encoder for both frames, in one pass."""
        if self.variant.startswith("no-difference"):
            before = after
        if self.variant == "pixel-critic":
            before, after = torch.zeros_like(before), (after - before).abs()
        maps = self.convolutions(torch.cat([before, after]) / 127.5 - 1)
        encoded = self.project(maps.permute(0, 2, 3, 1).reshape(2, -1, self.project.in_features))
        if present is None:
            return encoded[:1], encoded[1:]
        padded = encoded.new_zeros(2, *present.views.shape, self.width)
        padded[:, present.views] = encoded
        return padded[0], padded[1]

    def forward(self, inputs: Inputs, places: Tensor, present: Present | None) -> Difference:
        before, after = self.features(inputs.before, inputs.after, present)
        # Both frames share the gate. It lets a change's place, and not only its look, decide how much it counts.
        delta = (after - before).float() * torch.sigmoid(self.gate(places))  # Equation 2
        magnitude = ((delta * delta).sum(-1) + 1e-8).sqrt()  # Equation 3
        alpha = self.change_region_attention(magnitude, present)
        return Difference(after, delta, magnitude, alpha, pool(delta, alpha))  # Equation 5

    def change_region_attention(self, magnitude: Tensor, present: Present | None) -> Tensor:
        """Equation 4."""
        logits = magnitude * (0 if self.variant == "uniform-attention" else torch.exp(-self.log_beta))
        return (logits if present is None else logits.masked_fill(~present.views, EXCLUDED)).softmax(-1)


def pool(tokens: Tensor, weights: Tensor) -> Tensor:
    return (weights[:, None] @ tokens)[:, 0]


class Critic(nn.Module):
    def __init__(self, architecture: Architecture) -> None:
        super().__init__()
        self.architecture = architecture
        width, widths = architecture.width, architecture.widths
        self.standardise = nn.ModuleDict({name: Standardise(size) for name, size in vars(widths).items()})
        self.embed = nn.ModuleDict({name: mlp(size, 128, width) for name, size in vars(widths).items()})
        self.encoder = VisualDifferenceEncoder(architecture)
        self.text = TrigramEncoder(width) if architecture.input == 1 else TextProjection(width)
        self.text_kinds = nn.Parameter(0.1 * torch.randn(3, width))
        self.project = nn.Linear(2 * width, width)
        self.cross_attention = Attention(width, architecture.heads)
        self.spatial_attention = nn.ModuleList(
            Block(width, architecture.heads, architecture.dropout) for _ in range(architecture.layers)
        )
        self.norm = nn.LayerNorm(width)
        self.signs = mlp(width, width, len(SIGNS))
        self.strongest_signs = nn.Linear(len(SIGNS), width, bias=False)
        self.success, self.progress, self.outcome = (mlp(width, width, size) for size in (1, 1, len(OUTCOMES)))
        self.words = None if architecture.input == 1 else WordParts(width)

    def fit_standardisation(self, steps: Sequence[Step]) -> None:
        for name, layer in self.standardise.items():
            assert isinstance(layer, Standardise)
            layer.fit(torch.cat([step.tensors[f"{name}_numbers"] for step in steps]))

    def _embed(self, name: str, numbers: Tensor, packing: Packing = UNPACKED) -> Tensor:
        if self.architecture.variant.endswith("statistics"):
            numbers = blanked(numbers, name, "pixels.")
        return packing.unpack(self.embed[name](self.standardise[name](packing.pack(numbers))))

    def encode(self, inputs: Inputs, present: Present | None) -> tuple[Difference, Tensor, Tensor]:
        """The difference, each view's place, and [h_a; h_l] as three tokens: target, text and task."""
        places = self._embed("view", inputs.view_numbers, Packing(present and present.views))
        context = self.text(inputs.intent_texts) + self.text_kinds + self._embed("action", inputs.action_numbers)
        return self.encoder(inputs, places, present), places, context

    def fuse(self, inputs: Inputs, present: Present | None) -> tuple[Tensor, Difference, Tensor]:
        """Equation 7. Beside ΔF, spatial attention sees the after frame, the lines read and a summary of the step."""
        difference, places, context = self.encode(inputs, present)
        action = context[:, :1]
        summary = self._embed("summary", inputs.summary_numbers) + action
        views = self.project(torch.cat([difference.delta, difference.after], -1)) + places + summary
        read = Packing(present and present.lines)
        words = read.unpack(self.text(read.pack(inputs.line_texts)))
        lines = self._embed("line", inputs.line_numbers, read) + words + action
        if self.architecture.variant == "text-critic":
            summary, views = action, torch.zeros_like(views) + action

        cross = pool(self.cross_attention(views, context), difference.alpha)
        one = torch.ones(summary.shape[0], 1, device=summary.device)
        packing = Packing(present and torch.cat([one.bool(), *present], 1))
        tokens = packing.pack(torch.cat([summary, views, lines], 1))
        for block in self.spatial_attention:
            tokens = block(tokens, packing)
        weights = torch.cat([one, difference.alpha, 0 * inputs.line_numbers[:, :, 0]], 1)
        pooled = self.norm(cross + pool(packing.unpack(tokens), weights))
        # One error message outweighs a whole new page, so it must not be averaged with it.
        signs = packing.exclude(packing.unpack(self.signs(tokens)), 1)[:, 1:]
        return pooled + self.strongest_signs(signs.amax(1).sigmoid()), difference, signs

    def forward(self, inputs: Inputs, present: Present | None = None) -> Outputs:
        """Equations 8 to 10. The sigmoid and the softmax come after calibration."""
        z, difference, signs = self.fuse(self.words.for_verdict(inputs) if self.words else inputs, present)
        advance = self.progress(z)
        if self.words:
            z, advance = z + self.words.aim_of(inputs), advance + self.words.advance_of(inputs, z)
        progress = torch.tanh(advance)[:, 0]
        return Outputs(self.success(z)[:, 0], progress, self.outcome(z), difference.alpha, difference.magnitude, signs)
