"""Writes ONNX by hand, in operators that cost onnxruntime few dispatches on a GPU.

Weights are stored as they were trained, in 8 bits. Arithmetic on them stays in the graph, and folds away at load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from numpy.typing import ArrayLike
from onnx import helper, numpy_helper
from torch import Tensor, nn

from training.onnx_graph import LEAST_QUANTIZED_SIZE, quantize

CONTRIBUTED = "com.microsoft"
CONTRIBUTED_OPERATORS = {"Attention", "Gelu", "MultiHeadAttention", "SkipLayerNormalization"}


@dataclass(frozen=True)
class Value:
    graph: "Graph"
    name: str

    def apply(self, operator: str, *others: "Operand", **attributes: Any) -> "Value":
        return self.graph.node(operator, [self, *others], **attributes)[0]

    def __add__(self, other: "Operand") -> "Value":
        return self.apply("Add", other)

    def __mul__(self, other: "Operand") -> "Value":
        return self.apply("Mul", other)

    def __matmul__(self, other: "Operand") -> "Value":
        return self.apply("MatMul", other)

    def shaped(self, *shape: int) -> "Value":
        return self.apply("Reshape", np.array(shape))

    def transposed(self, *order: int) -> "Value":
        return self.apply("Transpose", perm=order or (1, 0))


# None leaves out an optional input.
Operand = Value | ArrayLike | None


class Graph:
    def __init__(self, name: str, network: nn.Module) -> None:
        self.proto = onnx.GraphProto(name=name)
        # The kernels on the CPU find their weights by these.
        self.names = {module: path for path, module in network.named_modules()}

    def input(self, name: str, *shape: int | str, kind: int = onnx.TensorProto.FLOAT) -> Value:
        self.proto.input.append(helper.make_tensor_value_info(name, kind, shape))
        return Value(self, name)

    def constant(self, numbers: ArrayLike, name: str = "") -> Value:
        array = np.asarray(numbers)
        name = name or f"c{len(self.proto.initializer)}"
        stored = array.astype(np.float32) if array.dtype.kind == "f" else array
        self.proto.initializer.append(numpy_helper.from_array(stored, name))
        return Value(self, name)

    def vector(self, layer: nn.Module, part: str) -> Value:
        return self.constant(layer.get_parameter(part).detach().numpy(), f"{self.names[layer]}.{part}")

    def weights(self, tensor: Tensor, name: str) -> Value:
        """Outputs come first, and each has its own scale."""
        array = tensor.detach().numpy()
        if array.size < LEAST_QUANTIZED_SIZE:
            return self.constant(array, name)
        levels, scale = quantize(array, tuple(range(1, array.ndim)))
        stored = self.constant(levels, f"{name}.int8").apply("Cast", to=onnx.TensorProto.FLOAT)
        return stored * self.constant(scale, f"{name}.scale")

    def node(self, operator: str, inputs: Sequence[Operand], outputs: int = 1, **attributes: Any) -> list[Value]:
        names = ["" if x is None else (x if isinstance(x, Value) else self.constant(x)).name for x in inputs]
        made = [Value(self, f"v{len(self.proto.node)}_{i}") for i in range(outputs)]
        domain = CONTRIBUTED if operator in CONTRIBUTED_OPERATORS else None
        self.proto.node.append(helper.make_node(operator, names, [x.name for x in made], domain=domain, **attributes))
        return made

    def _keep_what_makes(self, output: str) -> None:
        """The runtime would warn of every unused constant, at every load."""
        needed = {output}
        for i, node in reversed(list(enumerate(self.proto.node))):
            if needed.isdisjoint(filter(None, node.output)):
                del self.proto.node[i]
            else:
                needed.update(node.input)
        for i, tensor in reversed(list(enumerate(self.proto.initializer))):
            if tensor.name not in needed:
                del self.proto.initializer[i]

    def finish(self, answer: Value, name: str, *shape: int | str) -> bytes:
        next(node for node in self.proto.node if answer.name in node.output).output[0] = name
        self.proto.output.append(helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape))
        self._keep_what_makes(name)
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid(CONTRIBUTED, 1)]
        model = helper.make_model(self.proto, opset_imports=opsets, ir_version=10)
        onnx.checker.check_model(model)
        serialized: bytes = model.SerializeToString()
        return serialized


def joined(values: Sequence[Value], axis: int = -1) -> Value:
    return values[0].apply("Concat", *values[1:], axis=axis)
