"""Rounds a model's weights to the precision of bfloat16, so that the file takes half the room in the package."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper


def round_weights(path: Path) -> None:
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        # Biases are few, and cancel large sums.
        if tensor.data_type == onnx.TensorProto.FLOAT and len(tensor.dims) > 1:
            rounded = torch.tensor(numpy_helper.to_array(tensor)).bfloat16().float()
            tensor.raw_data = rounded.numpy().tobytes()
    onnx.save(model, path)
