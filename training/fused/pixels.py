"""`Critic.forward` for one step, rearranged so that it takes few dispatches. src/model/pixels/on-gpu.ts feeds it.

There are two tables. `views` has a row for each view. `others` has the target, the text, the task, the summary and
the lines. What the model adds to every token, such as the action, is repeated in every row.
"""

from typing import NamedTuple, cast

import numpy as np
from torch import nn
from torch.nn.utils import fuse_conv_bn_eval

from training.fused.graph import Graph, Value, joined
from training.fused.layers import (
    Affine,
    Columns,
    affine,
    difference,
    identity,
    matrix,
    normalised_sum,
    side_by_side,
    with_opposite,
)
from training.inputs import MEANING_WIDTH, SIGNS, WIDTHS
from training.layers import Attention, Block, Standardise, TextProjection
from training.model import Architecture, Critic
from training.words import AIM

SHARED = {"action": WIDTHS.action, "summary": WIDTHS.summary, "words": MEANING_WIDTH}
KINDS = ("is_target", "is_text", "is_task", "is_summary", "is_line")
VIEWS = Columns(view=WIDTHS.view, **SHARED)
OTHERS = Columns(line=WIDTHS.line, **SHARED, **dict.fromkeys(KINDS, 1))
STEP = Columns(action=WIDTHS.action, summary=WIDTHS.summary, task=MEANING_WIDTH, task_by_target=MEANING_WIDTH)


class Mlp(NamedTuple):
    first: Affine
    last: Affine


def _mlp(graph: Graph, network: nn.Module) -> Mlp:
    return Mlp(affine(graph, network.get_submodule("0")), affine(graph, network.get_submodule("2")))


def _rows(layer: Affine, start: int, count: int) -> Affine:
    """What some of a layer's inputs add, without its bias."""
    return matrix(layer.weight.apply("Slice", [start], [start + count]), count, layer.outputs)


class FusedCritic:
    def __init__(self, critic: Critic) -> None:
        self.critic = critic.eval()
        self.graph = Graph("pixels", critic)
        self.width = critic.architecture.width
        self.same = identity(self.graph, self.width)
        self.embed = {name: self._embedding(name) for name in critic.embed}
        self.text = affine(self.graph, cast(TextProjection, critic.text).project)
        self.kinds = [
            self.graph.constant(x, f"text_kinds.{i}") for i, x in enumerate(critic.text_kinds.detach().numpy())
        ]

    def _embedding(self, name: str) -> Mlp:
        first, last = _mlp(self.graph, self.critic.embed[name])
        standard = cast(Standardise, self.critic.standardise[name])
        scale = self.graph.constant(standard.scale.numpy(), f"standardise.{name}.scale")
        offset = self.graph.constant(-standard.mean.numpy(), f"standardise.{name}.offset")
        return Mlp(first.of_scaled(scale).of_shifted(offset), last)

    def features(self, frames: Value) -> Value:
        """Equation 1. A row holds F of one view before, and then after."""
        encoder = self.critic.encoder
        maps = frames.transposed(0, 3, 1, 2)
        for i in (0, 3):
            layer, norm = cast(tuple[nn.Conv2d, nn.BatchNorm2d], encoder.convolutions[i : i + 2])
            layer = fuse_conv_bn_eval(layer, norm)
            name = self.graph.names[layer] = f"encoder.convolutions.{i}"
            kernel, bias = self.graph.weights(layer.weight, f"{name}.weight"), self.graph.vector(layer, "bias")
            maps = maps.apply("Conv", kernel, bias, strides=layer.stride, pads=2 * layer.padding).apply("Relu")
        project = affine(self.graph, encoder.project)
        return project(maps.transposed(0, 2, 3, 1).shaped(-1, project.inputs)).shaped(-1, 2 * self.width)

    def view_tokens(self, frames: Value, table: Value) -> tuple[Value, Value]:
        """The tokens, and ΔF."""
        graph, width, names = self.graph, self.width, ("view", "action", "summary")
        hidden = side_by_side(*(VIEWS.at(name, self.embed[name].first) for name in names))(table, "Relu")
        sizes = {name: self.embed[name].first.outputs for name in names}
        gate = _mlp(graph, self.critic.encoder.gate)
        gating = Columns(**sizes).at("view", self.embed["view"].last).then(gate.first)(hidden, "Relu")
        features = self.features(frames)
        delta = (difference(graph, width) * -1.0)(features) * gate.last(gating, "Sigmoid")

        parts = Columns(before=width, after=width, delta=width, **sizes, table=VIEWS.width)
        project = affine(graph, self.critic.project)
        whole = parts.at("delta", _rows(project, 0, width)) + parts.at("after", _rows(project, width, width))
        for name in names:
            whole += parts.at(name, self.embed[name].last)
        whole += parts.at("table", VIEWS.at("words", self.text))
        whole = Affine(whole.weight, whole.bias + project.bias + self.kinds[0], whole.inputs, width)
        return whole(joined([features, delta, hidden, table])), delta

    def other_tokens(self, table: Value) -> Value:
        line, action, summary = (self.embed[name] for name in ("line", "action", "summary"))
        # A line's words are the sum of its own and the target's, and each brings the projection's bias.
        biases = [*self.kinds, self.kinds[0] + summary.last.bias, self.kinds[0] + line.last.bias + self.text.bias]
        linear = OTHERS.at("words", self.text)
        for kind, bias in zip(KINDS, biases, strict=True):
            linear += OTHERS.where(kind, bias, self.width)

        def only(name: str, layer: Affine) -> Affine:
            return OTHERS.at(name, layer.without_bias()) + OTHERS.where(f"is_{name}", layer.bias, layer.outputs)

        firsts = {
            "line": only("line", line.first),
            "action": OTHERS.at("action", action.first),
            "summary": only("summary", summary.first),
            "linear": with_opposite(linear),
        }
        hidden = Columns(**{name: layer.outputs for name, layer in firsts.items()})
        last = hidden.at("action", action.last) + hidden.at("linear", difference(self.graph, self.width))
        last += hidden.at("line", line.last.without_bias()) + hidden.at("summary", summary.last.without_bias())
        return last(side_by_side(*firsts.values())(table, "Relu"))

    def attend(self, layer: Attention, queries: Value, context: Value, mask: Value) -> tuple[Value, Affine]:
        """Keys fold into the queries and values into the layer that is left to apply, so all heads read `context`."""
        query, key, value, out = (affine(self.graph, x) for x in (layer.query, layer.key, layer.value, layer.out))
        width, heads = self.width, layer.heads
        masks = np.repeat(np.eye(heads), width // heads, 1)
        asking = side_by_side(*((query * m).then(matrix(key.weight.transposed(), width, width)) for m in masks))
        asked, seen = asking(queries).shaped(1, -1, width), context.shaped(1, -1, width)
        scale = (width // heads) ** -0.5
        mixed = asked.apply("MultiHeadAttention", seen, seen, None, None, mask, num_heads=1, scale=scale)
        merging = joined([(value.weight * m) @ out.weight for m in masks], 0)
        return mixed.shaped(-1, heads * width), Affine(merging, value.then(out).bias, heads * width, width)

    def blocks(self, tokens: Value, mask: Value) -> tuple[Value, Value]:
        """The tokens after spatial attention, and a bias that they still lack."""
        graph, blocks = self.graph, cast(list[Block], list(self.critic.spatial_attention))
        norm = blocks[0].first_norm
        normed = tokens.apply(
            "LayerNormalization", graph.vector(norm, "weight"), graph.vector(norm, "bias"), epsilon=norm.eps
        )
        for block, following in zip(blocks, [*blocks[1:], None], strict=True):
            mixed, merge = self.attend(block.attention, normed, normed, mask)
            normed, tokens = normalised_sum(block.second_norm, mixed @ merge.weight, tokens, merge.bias)
            first, last = _mlp(graph, block.feed_forward)
            hidden = first(normed, "Relu")
            if following:
                normed, tokens = normalised_sum(following.first_norm, hidden @ last.weight, tokens, last.bias)
        return hidden.apply("Gemm", last.weight, tokens), last.bias

    def heads(self, pooled: Value, strongest: Value, step: Value) -> Value:
        """The logit of success, progress before its tanh, and the logits of the outcomes."""
        graph, critic, width, words = self.graph, self.critic, self.width, self.critic.words
        assert words is not None
        aim, advance, aims = _mlp(graph, words.aim), _mlp(graph, words.advance), AIM.stop - AIM.start
        action = _rows(aim.first, aims, WIDTHS.action).of_scaled(graph.constant(1 - words.task_in_action.numpy()))
        aiming = (STEP.at("summary", _rows(aim.first, 0, aims), AIM.start) + STEP.at("action", action)) * 3.0
        aimed = Affine(aiming.weight, aim.first.bias, STEP.width, aiming.outputs)(step, "Relu")

        parts = Columns(pooled=width, aim=aiming.outputs, step=STEP.width, strongest=len(SIGNS))
        z = parts.at("pooled", self.same) + parts.at("strongest", affine(graph, critic.strongest_signs))
        reading = STEP.at("action", _rows(advance.first, width, WIDTHS.action) * 3.0)
        reading += STEP.at("task", _rows(advance.first, width + WIDTHS.action, 2 * MEANING_WIDTH)).of_scaled(
            graph.constant(np.where(np.arange(STEP.width) < STEP.starts["task_by_target"], 1.0, 16.0))
        )
        advancing = z.then(_rows(advance.first, 0, width)) + parts.at("step", reading)
        success, progress, outcome = (_mlp(graph, x) for x in (critic.success, critic.progress, critic.outcome))
        judged = z + parts.at("aim", aim.last)
        firsts = {
            "success": judged.then(success.first),
            "progress": z.then(progress.first),
            "outcome": judged.then(outcome.first),
            "advance": Affine(advancing.weight, advancing.bias + advance.first.bias, parts.width, advancing.outputs),
        }
        hidden = Columns(**{name: layer.outputs for name, layer in firsts.items()})
        last = side_by_side(
            hidden.at("success", success.last),
            hidden.at("progress", progress.last) + hidden.at("advance", advance.last),
            hidden.at("outcome", outcome.last),
        )
        return last(side_by_side(*firsts.values())(joined([pooled, aimed, step, strongest]), "Relu"))

    def write(self) -> bytes:
        """One output, so that a verdict costs one read-back: the heads, alpha, M, and the signs of every row."""
        graph, critic = self.graph, self.critic
        frames, table = graph.input("frames", "frames", 32, 32, 3), graph.input("views", "views", VIEWS.width)
        views, delta = self.view_tokens(frames, table)
        others = self.other_tokens(graph.input("others", "others", OTHERS.width))
        magnitude = delta.apply("ReduceL2", [1]).shaped(1, -1)
        sharpness = graph.constant((-critic.encoder.log_beta).exp().detach().numpy()[None], "encoder.sharpness")
        alpha = sharpness.apply("Gemm", magnitude, graph.input("view_mask", 1, "views")).apply("Softmax")

        cross_mask = graph.input("cross_mask", 1, 1, "view_queries", "others")
        crossed, merge = self.attend(critic.cross_attention, views, others, cross_mask)
        tokens, lacking = self.blocks(joined([views, others], 0), graph.input("mask", 1, 1, "queries", "tokens"))
        weights = joined([alpha, graph.input("summary_row", 1, "others")])
        # The weights add up to 2.
        bias = merge.bias + lacking * 2.0
        pooled, _ = normalised_sum(critic.norm, alpha @ crossed @ merge.weight, weights @ tokens, bias)

        first, last = _mlp(graph, critic.signs)
        signs = last(first.of_shifted(lacking)(tokens, "Relu"), "Sigmoid")
        strongest = (signs * graph.input("signed_rows", "tokens", 1)).apply("ReduceMax", [0])
        heads = self.heads(pooled, strongest, graph.input("step", 1, STEP.width))
        return graph.finish(joined([heads, alpha, magnitude, signs.shaped(1, -1)]), "answer", 1, "answer")


def can_fuse(architecture: Architecture) -> bool:
    """The code that runs this graph, in src/model/pixels, is written for one shape."""
    return (architecture.variant, architecture.width, architecture.heads) == ("full", 96, 4) and architecture.input != 1


def pixels_graph(critic: Critic) -> bytes:
    return FusedCritic(critic).write()
