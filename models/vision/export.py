"""Writes a network as ONNX, with each weight in one byte so that the package stays small."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn

BYTES, SCALES = ".bytes", ".scales"


def export(network: nn.Module, shapes: dict[str, tuple[int, ...]], free_axes: dict[int, str], path: Path) -> None:
    """`shapes` has an example of each input's shape, by its name."""
    examples = tuple(torch.zeros(shape) for shape in shapes.values())
    torch.onnx.export(
        network,
        examples,
        path,
        input_names=list(shapes),
        dynamic_axes={"input": free_axes},
        opset_version=17,
        dynamo=False,
    )
    quantise(path)


def quantise(path: Path) -> None:
    """Gives each filter its own scale. rten turns the bytes back into floats once, when it loads the model."""
    model = onnx.load(path)
    graph = model.graph
    # Biases are few, and cancel large sums.
    weights = {node.input[1] for node in graph.node if node.op_type in ("Conv", "Gemm")}
    for tensor in [tensor for tensor in graph.initializer if tensor.name in weights]:
        values, names = numpy_helper.to_array(tensor), [tensor.name + BYTES, tensor.name + SCALES]
        scales = np.abs(values).max(tuple(range(1, values.ndim)), keepdims=True).clip(min=1e-12) / 127
        graph.node.insert(0, helper.make_node("DequantizeLinear", names, [tensor.name], axis=0))
        graph.initializer.remove(tensor)
        graph.initializer.extend(
            map(numpy_helper.from_array, [(values / scales).round().astype("i1"), scales.ravel()], names)
        )
    onnx.save(model, path)


def stored_tensors(graph: onnx.GraphProto) -> dict[str, torch.Tensor]:
    """The constants of an exported graph by their names, with the weights as floats."""
    stored = {tensor.name: torch.tensor(numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    for name in [name.removesuffix(BYTES) for name in stored if name.endswith(BYTES)]:
        stored[name] = torch.einsum("f...,f->f...", stored[name + BYTES].float(), stored[name + SCALES])
    return stored
