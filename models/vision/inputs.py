"""Turns stored pixels into a network's input, changed so that a repeated sample looks new."""

import torch
from torch import Tensor


def as_planes(images: Tensor) -> Tensor:
    """From bytes to [batch, channel, height, width] from 0 to 1."""
    return images.permute(0, 3, 1, 2) / 255


def as_input(images: Tensor) -> Tensor:
    """The same from -1 to 1."""
    return images.permute(0, 3, 1, 2) / 128 - 1


def recoloured(*batches: Tensor) -> list[Tensor]:
    """Swaps the colour channels of each sample and inverts some, alike in all batches. A fourth channel is no colour."""
    count, channels = len(batches[0]), batches[0].shape[3]
    is_colour = torch.arange(channels) < 3
    order = torch.where(is_colour, torch.rand(count, 1, 1, channels), 1).argsort(3)
    inversion = (255 * (is_colour & (torch.rand(count, 1, 1, 1) < 0.25))).to(torch.uint8)
    return [images.gather(3, order.expand_as(images)) ^ inversion for images in batches]


def mirrored(images: Tensor, chosen: Tensor) -> Tensor:
    """Mirrors the chosen images. They have four bytes to a pixel, which move faster as one number."""
    pixels = images.view(torch.int32)
    return torch.where(chosen[:, None, None, None], pixels.flip(2), pixels).view(torch.uint8)


def mirrored_edges(edges: Tensor, chosen: Tensor, width: int) -> Tensor:
    """The same for [batch, area, edge], with the edges left, top, right and bottom."""
    left, top, right, bottom = edges.unbind(2)
    return torch.where(chosen[:, None, None], torch.stack([width - right, top, width - left, bottom], 2), edges)
