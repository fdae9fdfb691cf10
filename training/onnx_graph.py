"""Turns a network into an ONNX graph with 8-bit weights."""

import logging
import warnings

import numpy as np
import onnx
import torch
from google.protobuf.message import Message
from onnx import helper, numpy_helper
from torch import Tensor, nn

from training.inputs import MEANING_WIDTH, Inputs
from training.legacy import TRIGRAMS_PER_TEXT
from training.model import Architecture, Critic

LEAST_QUANTIZED_SIZE = 1024


class ServedCritic(nn.Module):
    """One output, so that a verdict costs one read-back: success, progress, the outcomes, alpha, M, the signs."""

    def __init__(self, critic: Critic) -> None:
        super().__init__()
        self.critic = critic

    def forward(self, inputs: Inputs) -> Tensor:
        out = self.critic(inputs)
        heads = torch.cat([out.success_logit, out.progress, out.outcome_logits[0]])
        return torch.cat([heads, out.alpha[0], out.magnitude[0], out.signs.sigmoid().reshape(-1)])


def traced_inputs(architecture: Architecture, views: object) -> tuple[Inputs, Inputs, list[str]]:
    """An example with five views, its dynamic shapes, and the names that `src/model/pixels/traced.ts` gives."""
    widths, has_trigrams = architecture.widths, architecture.input == 1

    def texts(count: int) -> Tensor:
        if has_trigrams:
            return torch.zeros(1, count, TRIGRAMS_PER_TEXT, dtype=torch.int32)
        return torch.zeros(1, count, MEANING_WIDTH)

    example = Inputs(
        torch.zeros(5, 3, 32, 32),
        torch.zeros(5, 3, 32, 32),
        torch.zeros(1, 5, widths.view),
        torch.zeros(1, 7, widths.line),
        texts(7),
        torch.zeros(1, 1, widths.action),
        torch.zeros(1, 1, widths.summary),
        texts(3),
    )
    lines = torch.export.Dim("lines", max=64)
    shapes = Inputs._make([{0: views}, {0: views}, {1: views}, {1: lines}, {1: lines}, None, None, None])
    names = [name.replace("texts", "trigrams" if has_trigrams else "vectors") for name in Inputs._fields]
    return example, shapes, names


def traced_graph(critic: Critic) -> bytes:
    """For the weights that `training/fused` cannot write: those of input 1, the ablations and other widths."""
    example, shapes, names = traced_inputs(critic.architecture, torch.export.Dim("views", max=64))
    return export_graph(ServedCritic(critic), (example,), (shapes,), names, "answer")


def export_graph(
    module: nn.Module, example: tuple[object, ...], shapes: tuple[object, ...], inputs: list[str], output: str
) -> bytes:
    # The exporter warns of its own internals and of packages that we do not use.
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", "`isinstance|# The axis name")
    program = torch.onnx.export(
        module.eval(),
        example,
        input_names=inputs,
        output_names=[output],
        dynamic_shapes=shapes,
        opset_version=18,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    # The exporter notes the source line of every node, with this machine's paths.
    graph = model.graph
    parts: list[Message] = [model, graph, *graph.node, *graph.value_info, *graph.input, *graph.output]
    for part in parts:
        part.ClearField("metadata_props")
    _quantize_weights(graph)
    onnx.checker.check_model(model)
    serialized: bytes = model.SerializeToString()
    return serialized


def quantize(weights: np.ndarray, within_channel: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    scale = np.maximum(np.abs(weights).max(within_channel, keepdims=True), 1e-8) / np.float32(127)
    return np.round(weights / scale).astype(np.int8), scale


def _quantize_weights(graph: onnx.GraphProto) -> None:
    """Stores int8 and a scale for each output channel. Cast and Mul fold away at load, on WASM and WebGPU alike."""
    right_of_matmul = {node.input[1] for node in graph.node if node.op_type == "MatMul"}
    restoring = []
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.dtype != np.float32 or weights.size < LEAST_QUANTIZED_SIZE:
            continue
        within_channel = (0,) if name in right_of_matmul else tuple(range(1, weights.ndim))
        levels, scale = quantize(weights, within_channel)
        graph.initializer.remove(tensor)
        graph.initializer.append(numpy_helper.from_array(levels, f"{name}.int8"))
        graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
        restoring.append(helper.make_node("Cast", [f"{name}.int8"], [f"{name}.float"], to=onnx.TensorProto.FLOAT))
        restoring.append(helper.make_node("Mul", [f"{name}.float", f"{name}.scale"], [name]))
    nodes = [*restoring, *graph.node]
    graph.ClearField("node")
    graph.node.extend(nodes)
