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


def _stacked(graph: Graph, name: str, *layers: nn.Linear) -> nn.Linear:
    whole = nn.Linear(layers[0].in_features, sum(layer.out_features for layer in layers))
    whole.load_state_dict({part: torch.cat([x.get_parameter(part) for x in layers]) for part in ("weight", "bias")})
    graph.names[whole] = name
    return whole


def _layer(layer: Layer, x: Value, mask: Value) -> Value:
    graph = x.graph
    attention = affine(graph, _stacked(graph, f"{graph.names[layer]}.attention", layer.query, layer.key, layer.value))
    merge, widen, narrow = (affine(graph, each) for each in (layer.merge, layer.widen, layer.narrow))
    mixed = x.apply("Attention", attention.weight, attention.bias, None, None, mask, num_heads=HEADS)
    x, _ = normalised_sum(layer.attention_norm, mixed @ merge.weight, x, merge.bias)
    update = widen(x, "Gelu").shaped(1, -1, widen.outputs) @ narrow.weight
    return normalised_sum(layer.output_norm, update, x, narrow.bias)[0]


def _heads(student: Student, pooled: Value) -> Value:
    graph = pooled.graph
    hidden, meaning = affine(graph, student.hidden), affine(graph, student.meaning)
    labels = _stacked(graph, "labels", student.tone, student.place, student.foreign)
    weight, bias = graph.vector(labels, "weight"), graph.vector(labels, "bias")
    columns = Columns(hidden=hidden.outputs, meaning=2 * meaning.outputs)
    last = side_by_side(
        columns.at("meaning", difference(graph, meaning.outputs)),
        columns.at("hidden", Affine(weight.transposed(), bias, labels.in_features, labels.out_features)),
    )
    return last(side_by_side(hidden, with_opposite(meaning))(pooled, "Gelu"))


def text_graph(student: Student) -> bytes:
    """For each text: its meaning before normalisation, and the logits of its tones, places and foreignness."""
    graph = Graph("text", student)
    vectors = graph.input("vectors", 1, "tokens", WIDTH)
    positions = graph.input("positions", 1, "tokens", kind=onnx.TensorProto.INT32)
    mask, pooling = graph.input("mask", 1, 1, "tokens", "tokens"), graph.input("pooling", "texts", "tokens")
    placed = graph.weights(student.encoder.positions, "encoder.positions").apply("Gather", positions)
    x, _ = normalised_sum(student.encoder.norm, vectors, placed, None)
    for layer in student.encoder.layers:
        x = _layer(cast(Layer, layer), x, mask)
    return graph.finish(_heads(student, pooling @ x.shaped(-1, WIDTH)), "logits", "texts", "answer")
