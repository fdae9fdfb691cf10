"""Linear layers that can be combined before they are applied, and the fused forms that apply them."""

from dataclasses import dataclass

import numpy as np
from torch import nn

from training.fused.graph import Graph, Operand, Value, joined


@dataclass(frozen=True)
class Affine:
    """rows @ weight + bias."""

    weight: Value
    bias: Value
    inputs: int
    outputs: int

    def __add__(self, other: "Affine") -> "Affine":
        return Affine(self.weight + other.weight, self.bias + other.bias, self.inputs, self.outputs)

    def __mul__(self, factor: Operand) -> "Affine":
        return Affine(self.weight * factor, self.bias * factor, self.inputs, self.outputs)

    def then(self, later: "Affine") -> "Affine":
        return Affine(self.weight @ later.weight, self.bias @ later.weight + later.bias, self.inputs, later.outputs)

    def of_scaled(self, scale: Value) -> "Affine":
        """For the rows `rows * scale`."""
        return Affine(self.weight * scale.shaped(-1, 1), self.bias, self.inputs, self.outputs)

    def of_shifted(self, offset: Value) -> "Affine":
        return Affine(self.weight, offset @ self.weight + self.bias, self.inputs, self.outputs)

    def without_bias(self) -> "Affine":
        return Affine(self.weight, self.bias * 0.0, self.inputs, self.outputs)

    def __call__(self, rows: Value, activation: str = "") -> Value:
        """One dispatch. Only a convolution takes in its activation, and the transposes cancel on a GPU."""
        if not activation:
            return rows.apply("Gemm", self.weight, self.bias)
        image = rows.shaped(1, 1, -1, self.inputs).transposed(0, 3, 1, 2)
        kernel = self.weight.transposed().shaped(self.outputs, self.inputs, 1, 1)
        return image.apply("Conv", kernel, self.bias).apply(activation).transposed(0, 2, 3, 1).shaped(-1, self.outputs)


def matrix(weight: Value, inputs: int, outputs: int) -> Affine:
    return Affine(weight, weight.graph.constant(np.zeros(outputs)), inputs, outputs)


def affine(graph: Graph, layer: nn.Module) -> Affine:
    assert isinstance(layer, nn.Linear)
    weight = graph.weights(layer.weight, f"{graph.names[layer]}.weight").transposed()
    if layer.bias is None:
        return matrix(weight, layer.in_features, layer.out_features)
    return Affine(weight, graph.vector(layer, "bias"), layer.in_features, layer.out_features)


def identity(graph: Graph, width: int) -> Affine:
    return matrix(graph.node("ConstantOfShape", [[width, width]])[0].apply("EyeLike"), width, width)


def side_by_side(*layers: Affine) -> Affine:
    weight, bias = joined([layer.weight for layer in layers]), joined([layer.bias for layer in layers])
    return Affine(weight, bias, layers[0].inputs, sum(layer.outputs for layer in layers))


def with_opposite(layer: Affine) -> Affine:
    """Carries a layer through a ReLU or a GELU untouched, as f(x) - f(-x) = x. `difference` follows it."""
    return side_by_side(layer, layer * -1.0)


def difference(graph: Graph, width: int) -> Affine:
    """The first half of a row less the second."""
    same = identity(graph, width).weight
    return matrix(joined([same, same * -1.0], 0), 2 * width, width)


class Columns:
    """Names the stretches of a table's rows."""

    def __init__(self, **widths: int) -> None:
        self.width = sum(widths.values())
        self.starts = dict(zip(widths, np.cumsum([0, *widths.values()]).tolist(), strict=False))

    def at(self, name: str, layer: Affine, offset: int = 0) -> Affine:
        """A layer that reads from the start of one stretch, as a layer over whole rows."""
        start = self.starts[name] + offset
        weight = layer.weight.apply("Pad", [start, 0, self.width - start - layer.inputs, 0])
        return Affine(weight, layer.bias, self.width, layer.outputs)

    def where(self, flag: str, bias: Value, outputs: int) -> Affine:
        """A bias for those rows only that have a 1 in the column `flag`."""
        return self.at(flag, matrix(bias.shaped(1, outputs), 1, outputs))


def normalised_sum(norm: nn.Module, rows: Value, added: Value, bias: Value | None) -> list[Value]:
    """The layer norm of `rows + added + bias`, and that sum, in one dispatch."""
    assert isinstance(norm, nn.LayerNorm)
    graph = rows.graph
    gain, shift = graph.vector(norm, "weight"), graph.vector(norm, "bias")
    outputs = graph.node("SkipLayerNormalization", [rows, added, gain, shift, bias], 4, epsilon=norm.eps)
    graph.proto.node[-1].output[1] = graph.proto.node[-1].output[2] = ""
    return [outputs[0], outputs[3]]
