"""What the networks are built from."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


def projection(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 1, bias=False), nn.BatchNorm2d(outputs))


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


def with_edges(images: Tensor) -> Tensor:
    """Adds local contrast, compressed so that a faint edge counts nearly as much as a strong one."""
    detail = images - functional.avg_pool2d(images, 3, 1, 1, count_include_pad=False)
    return torch.cat([2 * images - 1, detail / (detail.abs() + 0.02)], 1)


def binary_losses(logits: Tensor, truths: Tensor) -> Tensor:
    """The mean cross entropy of each sample's answers."""
    return functional.binary_cross_entropy_with_logits(logits, truths.float(), reduction="none").flatten(1).mean(1)
