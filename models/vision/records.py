"""Reads the samples that `tilepilot synth` writes: pixels as bytes, then labels as little-endian floats."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor


class Records:
    def __init__(self, path: Path, height: int, width: int, channels: int, labels: int) -> None:
        layout = np.dtype([("pixels", "u1", (height, width, channels)), ("labels", "<f4", (labels,))])
        self._records = np.memmap(path, layout, "r", shape=path.stat().st_size // layout.itemsize)

    def __len__(self) -> int:
        return len(self._records)

    def batch(self, size: int) -> tuple[Tensor, Tensor]:
        """Random images as [batch, channel, height, width] from 0 to 1, and their labels."""
        chosen = self._records[torch.randint(len(self), (size,)).numpy()]
        pixels = torch.from_numpy(chosen["pixels"].copy()).permute(0, 3, 1, 2)
        return pixels.float() / 255, torch.from_numpy(chosen["labels"].copy())


def recoloured(images: Tensor) -> Tensor:
    """Swaps the colour channels and inverts some images, so that a repeated sample looks new."""
    inverted = (torch.rand(len(images), 1, 1, 1) < 0.3).float()
    swapped = images.permute(0, 2, 3, 1)[..., torch.randperm(3)].permute(0, 3, 1, 2)
    return (inverted - swapped).abs().contiguous(memory_format=torch.channels_last)
