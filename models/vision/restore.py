"""Puts an exported model's weights back into its network, so that training can go on from a shipped file."""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from export import stored_tensors
from torch import Tensor, nn

BATCHES = 20
FILTER_LENGTH = 1.5


def restore(network: nn.Module, path: Path, run_batch: Callable[[], object]) -> None:
    """Export folds each batch norm into its convolution. Measuring that on a few batches parts them again."""
    graph = onnx.load(path).graph
    stored = stored_tensors(graph)
    nodes = iter(node for node in graph.node if node.op_type in ("Conv", "Gemm"))
    # The file lists the layers in the order in which they run.
    layers: list[nn.Module] = []
    kinds = (nn.Conv2d, nn.Linear, nn.BatchNorm2d)
    hooks = [
        layer.register_forward_pre_hook(lambda layer, _: layers.append(layer))
        for layer in network.modules()
        if isinstance(layer, kinds)
    ]
    with torch.no_grad():
        for name, parameter in network.named_parameters(recurse=False):
            parameter.copy_(stored[name])
        run_batch()
        for hook in hooks:
            hook.remove()
        norms: list[nn.BatchNorm2d] = []
        for layer, following in zip(layers, [*layers[1:], None], strict=True):
            if isinstance(layer, nn.BatchNorm2d):
                continue
            # Some layers have no bias.
            state = {key: stored[name] for key, name in zip(["weight", "bias"], next(nodes).input[1:], strict=False)}
            if isinstance(following, nn.BatchNorm2d):
                weight, bias = state["weight"], state["bias"]
                scale = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_LENGTH
                layer.load_state_dict({"weight": weight / scale[:, None, None, None]})
                following.reset_running_stats()
                following.load_state_dict({"weight": scale, "bias": bias}, strict=False)
                norms.append(following)
            else:
                layer.load_state_dict(state)
        _calibrate(network, norms, run_batch)


def _calibrate(network: nn.Module, norms: list[nn.BatchNorm2d], run_batch: Callable[[], object]) -> None:
    """Gives each norm the statistics of its input, and the scale and shift that undo them."""
    moments: dict[nn.Module, list[Tensor]] = {norm: [] for norm in norms}

    def measure(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        moments[norm].append(torch.stack([inputs[0].mean((0, 2, 3)), inputs[0].square().mean((0, 2, 3))]))

    hooks = [norm.register_forward_pre_hook(measure) for norm in norms]
    network.eval()
    for _ in range(BATCHES):
        run_batch()
    network.train()
    for norm, hook in zip(norms, hooks, strict=True):
        hook.remove()
        mean, square = torch.stack(moments[norm]).mean(0)
        variance = square - mean.square()
        state = {"weight": norm.weight * (variance + norm.eps).sqrt(), "bias": norm.bias + norm.weight * mean}
        norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)
