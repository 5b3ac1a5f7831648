"""Keeps the latest samples that `tilepilot synth` wrote: pixels as bytes, then labels as little-endian floats."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

# From a batch's pixels and labels to the loss of each of its samples.
Losses = Callable[..., Tensor]
Shape = tuple[int, ...]

# A batch is chosen from this many times as many samples.
CANDIDATES = 32
# Every sample gets this share of the mean priority on top of its own.
MIN_PRIORITY = 0.7
NEW_PRIORITY = 0.1


@dataclass(frozen=True)
class SampleFile:
    name: str
    images: list[Shape]
    labels: Shape
    batch: int
    # Its share of the memory that all networks' samples take together.
    memory: float
    # How much more often it is trained on than its number of samples says.
    emphasis: float = 1

    def field_sizes(self) -> list[int]:
        """In words of four bytes, which move faster than single ones."""
        return [math.prod(shape) // 4 for shape in self.images] + [math.prod(self.labels)]


class Samples:
    """A ring buffer. Its hard samples are drawn more often, and each such draw counts less."""

    def __init__(self, file: SampleFile, memory: float) -> None:
        self.file = file
        self.added = 0
        words = sum(file.field_sizes())
        self._rows = torch.empty(int(file.memory * memory / 4 / words), words, dtype=torch.int32)
        self._priorities = torch.zeros(len(self._rows))

    def add(self, folder: Path) -> None:
        rows = torch.from_numpy(np.fromfile(folder / self.file.name, "<i4")).view(-1, self._rows.shape[1])
        while len(rows):
            first = self.added % len(self._rows)
            count = min(len(rows), len(self._rows) - first)
            self._rows[first : first + count] = rows[:count]
            self._priorities[first : first + count] = NEW_PRIORITY
            rows = rows[count:]
            self.added += count

    def loss(self, losses: Losses) -> Tensor:
        """An unbiased estimate of the mean loss."""
        candidates = torch.randint(min(self.added, len(self._rows)), (CANDIDATES * self.file.batch,))
        priorities = self._priorities[candidates]
        priorities = priorities + MIN_PRIORITY * priorities.mean()
        drawn = torch.multinomial(priorities, self.file.batch, replacement=True)
        chosen = candidates[drawn]
        each = losses(*self._fields(chosen))
        self._priorities[chosen] = (self._priorities[chosen] + priority(each)) / 2
        return (each * priorities.mean() / priorities[drawn]).mean()

    def _fields(self, chosen: Tensor) -> list[Tensor]:
        *images, labels = (field.contiguous() for field in self._rows[chosen].split(self.file.field_sizes(), 1))
        pixels = [
            image.view(torch.uint8).view(-1, *shape) for image, shape in zip(images, self.file.images, strict=True)
        ]
        return [*pixels, labels.view(torch.float32).view(-1, *self.file.labels)]


def priority(losses: Tensor) -> Tensor:
    """About the size of the gradient, which stops growing with the loss."""
    return 1 - (-losses.detach().clamp(min=1e-6)).exp()
