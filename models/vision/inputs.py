"""Turns stored pixels into a network's input, changed so that a repeated sample looks new."""

import torch
from torch import Tensor


def as_planes(images: Tensor) -> Tensor:
    """From bytes to [batch, channel, height, width] from 0 to 1."""
    return images.permute(0, 3, 1, 2).float() / 255


def recoloured(images: Tensor) -> Tensor:
    """Swaps the colour channels and inverts some images."""
    inverted = (torch.rand(len(images), 1, 1, 1) < 0.3).float()
    swapped = images.permute(0, 2, 3, 1)[..., torch.randperm(3)].permute(0, 3, 1, 2)
    return (inverted - swapped).abs().contiguous(memory_format=torch.channels_last)


def colour_swaps(count: int) -> Tensor:
    """For images with a fourth channel that is no colour: matrices that swap the colours, and invert some."""
    inverted = torch.rand(count) < 0.25
    colours = torch.eye(4)[[*torch.randperm(3).tolist(), 3]].repeat(count, 1, 1)
    colours[inverted, :, :3] *= -1
    return colours


def mirrored(images: Tensor) -> Tensor:
    """Takes four bytes for each pixel, which move faster as one number."""
    return images.view(torch.int32).flip(2).view(torch.uint8)


def as_input(images: Tensor, colours: Tensor) -> Tensor:
    """From bytes to [batch, channel, height, width] from -1 to 1, with each image's channels mixed by its matrix."""
    levels = images.flatten(1, 2).float().sub_(128)
    return torch.bmm(levels, colours / 128).view(images.shape).permute(0, 3, 1, 2)
