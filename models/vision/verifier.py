"""Judges a lattice that the finder proposes, for src/perception/locate/verifier/mod.rs."""

import math
from pathlib import Path

import torch
from inputs import as_input, colour_swaps, mirrored
from layers import binary_losses, conv
from samples import Samples, Shape
from torch import Tensor, nn
from torch.nn import functional

CELL, OVERVIEW, SIDES, KINDS, WIDTH = 16, 48, [8, 10, 12, 14], 5, 48
EXAMPLE = {"input": (1, 4, 8 * CELL, 8 * CELL), "overview": (1, 4, OVERVIEW, OVERVIEW)}
FREE_AXES = {2: "height", 3: "width"}
# A batch has about this many cells, whatever the size of its windows.
BATCH_CELLS = 24 * 64
# How much the edges count for each kind of grid. Those of a grid that is no game matter less.
EDGE_WEIGHTS = torch.tensor([0.0, 0.3, 0.7, 0.7, 0.7])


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


def shares(edges: Tensor, side: int) -> Tensor:
    """The share of the middle of each cell that lies within the edges."""
    left, top, right, bottom = edges[:, :, None].unbind(1)
    middles = torch.arange(side) + 0.5

    def along(start: Tensor, end: Tensor) -> Tensor:
        return (2 * (torch.minimum(middles + 0.25, end) - torch.maximum(middles - 0.25, start))).clamp(0, 1)

    return along(top, bottom)[:, :, None] * along(left, right)[:, None, :]


def samples(data: Path) -> list[Samples]:
    def of_side(side: int) -> Samples:
        images: list[Shape] = [(side * CELL, side * CELL, 4), (OVERVIEW, OVERVIEW, 4)]
        return Samples(data / f"windows-{side}.bin", images, (9,), BATCH_CELLS // side**2, math.sqrt(side))

    return [of_side(side) for side in SIDES]


def losses(network: Network, windows: Tensor, screens: Tensor, labels: Tensor) -> Tensor:
    side, colours = windows.shape[1] // CELL, colour_swaps(len(labels))
    if torch.rand(()) < 0.5:
        windows, screens = mirrored(windows), mirrored(screens)
        labels[:, [1, 3, 5, 7]] = side - labels[:, [3, 1, 7, 5]]
    per_cell, whole = network(as_input(windows, colours), as_input(screens, colours))
    kinds, grid = labels[:, 0].long(), labels[:, 1:5]
    inside = binary_losses(per_cell[:, 0], shares(grid, side) > 0.5)
    covered = binary_losses(per_cell[:, 1], shares(labels[:, 5:], side) > 0.3)
    kind = functional.cross_entropy(whole, kinds, reduction="none")
    # The first and last row, and the first and last column.
    lines = (grid[:, [1, 3, 0, 2]].round() - torch.tensor([0, 1, 0, 1])).clamp(0, side - 1).long()
    scores = torch.cat([per_cell[:, 2:4].logsumexp(3), per_cell[:, 4:].logsumexp(2)], 1)
    edges = functional.cross_entropy(scores.transpose(1, 2), lines, reduction="none").sum(1)
    return 4 * inside + 10 * covered + kind + edges * EDGE_WEIGHTS[kinds]
