"""Reads the samples that `tilepilot synth` writes: pixels as bytes, then labels as little-endian floats."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor


class File:
    def __init__(self, path: Path, layout: np.dtype[np.void]) -> None:
        # NumPy copies rows of bytes many times faster than records with fields.
        self._rows = np.memmap(path, "u1", "r", shape=(path.stat().st_size // layout.itemsize, layout.itemsize))
        self._layout = layout

    def __len__(self) -> int:
        return len(self._rows)

    def sample(self, count: int) -> list[Tensor]:
        """Each field of some random records."""
        chosen = self._rows[torch.randint(len(self), (count,)).numpy()].view(self._layout)[:, 0]
        return [torch.from_numpy(chosen[name].copy()) for name in self._layout.names or ()]


class Records:
    def __init__(self, path: Path, height: int, width: int, channels: int, labels: int) -> None:
        self._file = File(path, np.dtype([("pixels", "u1", (height, width, channels)), ("labels", "<f4", (labels,))]))

    def batch(self, size: int) -> tuple[Tensor, Tensor]:
        """Random images as [batch, channel, height, width] from 0 to 1, and their labels."""
        pixels, labels = self._file.sample(size)
        return pixels.permute(0, 3, 1, 2).float() / 255, labels


def recoloured(images: Tensor) -> Tensor:
    """Swaps the colour channels and inverts some images, so that a repeated sample looks new."""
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
