"""Draws batches from the files that `tilepilot synth` writes: pixels as bytes, then labels as little-endian floats."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

# From a batch's pixels and labels to the loss of each of its samples.
Losses = Callable[..., Tensor]
Shape = tuple[int, ...]

# A batch is chosen from this many times as many samples.
POOL = 64
# A sample with no loss keeps this share of the mean priority.
MIN_PRIORITY = 0.2


class Samples:
    """One file. After a survey its hard samples are drawn more often, and each such draw counts less."""

    def __init__(self, path: Path, images: list[Shape], labels: Shape, batch: int, emphasis: float = 1) -> None:
        fields = [(f"image{index}", "u1", shape) for index, shape in enumerate(images)]
        self._layout = np.dtype([*fields, ("labels", "<f4", labels)])
        count = path.stat().st_size // self._layout.itemsize
        # NumPy copies rows of bytes many times faster than records with fields.
        self._rows = np.memmap(path, "u1", "r", shape=(count, self._layout.itemsize))
        self._batch = batch
        self.priorities: Tensor | None = None
        self.weight = emphasis * count

    def loss(self, losses: Losses) -> Tensor:
        """An unbiased estimate of the mean loss over the file."""
        if self.priorities is None:
            return losses(*self._fields(torch.randint(len(self._rows), (self._batch,)))).mean()
        pool = torch.randint(len(self._rows), (POOL * self._batch,))
        priorities = self.priorities[pool] + MIN_PRIORITY * self.priorities[pool].mean()
        drawn = torch.multinomial(priorities, self._batch, replacement=True)
        chosen = pool[drawn]
        each = losses(*self._fields(chosen))
        self.priorities[chosen] = (self.priorities[chosen] + priority(each)) / 2
        return (each * priorities.mean() / priorities[drawn]).mean()

    def survey(self, losses: Losses) -> None:
        """Finds the hard samples for a network that has already been trained."""
        batches = torch.arange(len(self._rows)).split(self._batch)
        self.priorities = torch.cat([priority(losses(*self._fields(chosen))) for chosen in batches])

    def _fields(self, chosen: Tensor) -> list[Tensor]:
        records = self._rows[chosen.numpy()].view(self._layout)[:, 0]
        return [torch.from_numpy(records[name].copy()) for name in self._layout.names or ()]


def priority(losses: Tensor) -> Tensor:
    """About the size of the gradient, which stops growing with the loss."""
    return 1 - (-losses.detach().float().clamp(min=1e-6)).exp()
