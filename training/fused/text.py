"""The text encoder's graph. src/model/encoders/text-on-cpu.ts reads its weights by their names."""

from typing import cast

import onnx
import torch
from torch import nn

from training.fused.graph import Graph, Value
from training.fused.layers import (
    Affine,
    Columns,
    affine,
    difference,
    normalised_sum,
    side_by_side,
    with_opposite,
)
from training.text.encoder import HEADS, WIDTH, Layer
from training.text.student import Student


def _stacked(*layers: nn.Linear) -> nn.Linear:
    whole = nn.Linear(layers[0].in_features, sum(layer.out_features for layer in layers))
    whole.load_state_dict({name: torch.cat([x.get_parameter(name) for x in layers]) for name in ("weight", "bias")})
    return whole


def _layer(layer: Layer, name: str, x: Value, mask: Value) -> Value:
    graph = x.graph
    attention = affine(graph, _stacked(layer.query, layer.key, layer.value), f"{name}.attention")
    merge, widen, narrow = (affine(graph, getattr(layer, n), f"{name}.{n}") for n in ("merge", "widen", "narrow"))
    mixed = x.apply("Attention", attention.weight, attention.bias, None, None, mask, num_heads=HEADS)
    x, _ = normalised_sum(layer.attention_norm, mixed @ merge.weight, x, merge.bias, f"{name}.attention_norm")
    update = widen(x, "Gelu").shaped(1, -1, widen.outputs) @ narrow.weight
    return normalised_sum(layer.output_norm, update, x, narrow.bias, f"{name}.output_norm")[0]


def _heads(student: Student, pooled: Value) -> Value:
    graph = pooled.graph
    hidden, meaning = affine(graph, student.hidden, "hidden"), affine(graph, student.meaning, "meaning")
    labels = _stacked(student.tone, student.place, student.foreign)
    weight, bias = (graph.constant(p.detach().numpy(), f"labels.{n}") for n, p in labels.named_parameters())
    columns = Columns(hidden=hidden.outputs, meaning=2 * meaning.outputs)
    last = side_by_side(
        columns.at("meaning", difference(graph, meaning.outputs)),
        columns.at("hidden", Affine(weight.transposed(), bias, labels.in_features, labels.out_features)),
    )
    return last(side_by_side(hidden, with_opposite(meaning))(pooled, "Gelu"))


def text_graph(student: Student) -> bytes:
    """For each text: its meaning before normalisation, and the logits of its tones, places and foreignness."""
    graph = Graph("text")
    vectors = graph.input("vectors", 1, "tokens", WIDTH)
    positions = graph.input("positions", 1, "tokens", kind=onnx.TensorProto.INT32)
    mask, pooling = graph.input("mask", 1, 1, "tokens", "tokens"), graph.input("pooling", "texts", "tokens")
    placed = graph.weights(student.encoder.positions, "position_table").apply("Gather", positions)
    x, _ = normalised_sum(student.encoder.norm, vectors, placed, None, "norm")
    for i, layer in enumerate(student.encoder.layers):
        x = _layer(cast(Layer, layer), f"layers.{i}", x, mask)
    return graph.finish(_heads(student, pooling @ x.shaped(-1, WIDTH)), "logits", "texts", "answer")
