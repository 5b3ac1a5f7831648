"""Judges a lattice that the finder proposes, for src/perception/locate/verifier/mod.rs."""

import math
from pathlib import Path

import numpy as np
import torch
from layers import conv
from records import File, as_input, colour_swaps, mirrored
from torch import Tensor, nn
from torch.nn import functional

CELL, OVERVIEW, SIDES, KINDS, WIDTH = 16, 48, [8, 10, 12, 14], 5, 48
EXAMPLE = {"input": (1, 4, 8 * CELL, 8 * CELL), "overview": (1, 4, OVERVIEW, OVERVIEW)}
FREE_AXES = {2: "height", 3: "width"}
# A batch has about this many cells, whatever the size of its windows.
BATCH_CELLS = 24 * 64


class Mixer(nn.Module):
    """Lets each cell hear from its neighbours, its row, its column and the whole window."""

    def __init__(self) -> None:
        super().__init__()
        self.near = conv(WIDTH, WIDTH)
        self.rows, self.cols, self.whole = (nn.Conv2d(2 * WIDTH, WIDTH, 1, bias=False) for _ in range(3))
        self.mix = conv(WIDTH, WIDTH, size=1)
        self.change = nn.Sequential(nn.Conv2d(WIDTH, WIDTH, 1, bias=False), nn.BatchNorm2d(WIDTH))

    def forward(self, cells: Tensor) -> Tensor:
        near = self.near(cells)
        far = self.rows(pooled(near, [3])) + self.cols(pooled(near, [2])) + self.whole(pooled(near, [2, 3]))
        return functional.relu(cells + self.change(self.mix(near + far)))


def pooled(features: Tensor, axes: list[int]) -> Tensor:
    return torch.cat([features.amax(axes, keepdim=True), features.mean(axes, keepdim=True)], 1)


class Network(nn.Module):
    """Per cell: logits for in the grid, covered, and on the grid's top, bottom, left and right edge.

    Then, for the whole window: logits of the grid's kinds.
    """

    def __init__(self) -> None:
        super().__init__()
        self.to_halves = nn.Sequential(conv(4, 32, 4, size=5), conv(32, 40, 2))
        # Padding one side only centres each output on its cell, with both of its borders in view.
        self.to_cells = nn.Sequential(
            nn.ZeroPad2d((0, 1, 0, 1)), nn.Conv2d(40, WIDTH, 3, 2, bias=False), nn.BatchNorm2d(WIDTH), nn.ReLU()
        )
        self.screen = nn.Sequential(
            conv(4, 16, 2), conv(16, 24, 2), conv(24, 32, 2), conv(32, 32, 2), nn.Flatten(), nn.Linear(32 * 9, WIDTH)
        )
        self.mixers = nn.Sequential(Mixer(), Mixer(), Mixer(), Mixer())
        self.per_cell = nn.Conv2d(WIDTH, 6, 1)
        self.whole = nn.Sequential(nn.Flatten(), nn.Linear(4 * WIDTH, 64), nn.ReLU(), nn.Linear(64, KINDS))

    def forward(self, windows: Tensor, overviews: Tensor) -> tuple[Tensor, Tensor]:
        screen = self.screen(overviews)[:, :, None, None]
        cells = self.mixers(self.to_cells(self.to_halves(windows)) + 0.3 * screen)
        per_cell = self.per_cell(cells)
        inside = per_cell[:, :1].sigmoid().detach()
        grid = (cells * inside).sum([2, 3], keepdim=True) / (inside.sum([2, 3], keepdim=True) + 1)
        return per_cell, self.whole(torch.cat([grid, pooled(cells, [2, 3]), screen.relu()], 1))


class Windows:
    def __init__(self, path: Path, side: int) -> None:
        fields = [("window", "u1", (side * CELL, side * CELL, 4)), ("screen", "u1", (OVERVIEW, OVERVIEW, 4))]
        self.records = File(path, np.dtype([*fields, ("labels", "<f4", (9,))]))
        self.side = side

    def batch(self) -> tuple[Tensor, Tensor, Tensor]:
        """Windows, screens and labels, with the colours swapped and half the time mirrored, so that they look new."""
        *images, labels = self.records.sample(BATCH_CELLS // self.side**2)
        colours = colour_swaps(len(labels))
        if torch.rand(()) < 0.5:
            images = [mirrored(image) for image in images]
            labels[:, [1, 3, 5, 7]] = self.side - labels[:, [3, 1, 7, 5]]
        windows, screens = (as_input(image, colours) for image in images)
        return windows, screens, labels


def shares(edges: Tensor, side: int) -> Tensor:
    """The share of the middle of each cell that lies within the edges."""
    left, top, right, bottom = edges[:, :, None].unbind(1)
    middles = torch.arange(side) + 0.5

    def along(start: Tensor, end: Tensor) -> Tensor:
        return (2 * (torch.minimum(middles + 0.25, end) - torch.maximum(middles - 0.25, start))).clamp(0, 1)

    return along(top, bottom)[:, :, None] * along(left, right)[:, None, :]


class Task:
    def __init__(self, data: Path) -> None:
        self._sizes = [Windows(data / f"windows-{side}.bin", side) for side in SIDES]
        self._weights = torch.tensor([math.sqrt(size.side) * len(size.records) for size in self._sizes])

    def loss(self, network: nn.Module, step: int) -> Tensor:
        size = self._sizes[int(torch.multinomial(self._weights, 1))]
        windows, screens, labels = size.batch()
        per_cell, whole = network(windows, screens)
        kinds, grid = labels[:, 0].long(), labels[:, 1:5]
        is_inside, is_covered = shares(grid, size.side) > 0.5, shares(labels[:, 5:], size.side) > 0.3
        loss = 4 * functional.binary_cross_entropy_with_logits(per_cell[:, 0], is_inside.float())
        loss = loss + 10 * functional.binary_cross_entropy_with_logits(per_cell[:, 1], is_covered.float())
        loss = loss + functional.cross_entropy(whole, kinds)
        # The first and last row, and the first and last column.
        lines = (grid[:, [1, 3, 0, 2]].round() - torch.tensor([0, 1, 0, 1])).clamp(0, size.side - 1).long()
        scores = torch.cat([per_cell[:, 2:4].logsumexp(3), per_cell[:, 4:].logsumexp(2)], 1)
        misses = functional.cross_entropy(scores.transpose(1, 2), lines, reduction="none").sum(1)
        return loss + (misses * torch.tensor([0.0, 0.3, 0.7, 0.7, 0.7])[kinds]).mean()
