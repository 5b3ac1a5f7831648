"""Judges a lattice that the finder proposes, for src/perception/locate/verifier/mod.rs."""

import math

import torch
from drawing import WINDOWS
from inputs import as_input, mirrored, mirrored_edges, recoloured
from layers import binary_losses, conv, projection
from samples import SampleFile
from torch import Tensor, nn
from torch.nn import functional

CELL, OVERVIEW, KINDS, WIDTH = 16, 48, 5, 48
# The kind of a grid that is no game. No grid at all comes before it, and the games after.
OTHER = 1
EXAMPLE = {"input": (1, 4, 8 * CELL, 8 * CELL), "overview": (1, 4, OVERVIEW, OVERVIEW)}
FREE_AXES = {2: "height", 3: "width"}
# A batch has about this many cells, whatever the size of its windows.
BATCH_CELLS = 36 * 64
# The sides of the windows, each with its share of memory.
SIDES = {8: 0.22, 10: 0.08, 12: 0.05, 14: 0.04}
TASK = WINDOWS
FILES = [
    SampleFile(
        f"windows-{side}.bin",
        [(side * CELL, side * CELL, 4), (OVERVIEW, OVERVIEW, 4)],
        (9,),
        batch=BATCH_CELLS // side**2,
        memory=memory,
        emphasis=math.sqrt(side),
    )
    for side, memory in SIDES.items()
]


class Mixer(nn.Module):
    """Lets each cell hear from its neighbours, its row, its column and the whole window."""

    def __init__(self) -> None:
        super().__init__()
        self.near = conv(WIDTH, WIDTH)
        self.rows, self.cols, self.whole = (nn.Conv2d(2 * WIDTH, WIDTH, 1, bias=False) for _ in range(3))
        self.mix = conv(WIDTH, WIDTH, size=1)
        self.change = projection(WIDTH, WIDTH)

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


def losses(network: Network, windows: Tensor, screens: Tensor, labels: Tensor) -> Tensor:
    side, is_mirrored = windows.shape[1] // CELL, torch.rand(len(labels)) < 0.5
    per_cell, whole = network(*(as_input(mirrored(images, is_mirrored)) for images in recoloured(windows, screens)))
    kinds = labels[:, 0].long()
    grid, cover = mirrored_edges(labels[:, 1:].reshape(-1, 2, 4), is_mirrored, side).unbind(1)
    inside = binary_losses(per_cell[:, 0], shares(grid, side) > 0.5)
    covered = binary_losses(per_cell[:, 1], shares(cover, side) > 0.3)
    kind = functional.cross_entropy(whole, kinds, reduction="none")
    left, top, right, bottom = grid.round().long().unbind(1)
    # The first and last row, and the first and last column.
    lines = torch.stack([top, bottom - 1, left, right - 1], 1).clamp(0, side - 1)
    scores = torch.cat([per_cell[:, 2:4].logsumexp(3), per_cell[:, 4:].logsumexp(2)], 1)
    edges = -scores.log_softmax(2).gather(2, lines[:, :, None]).sum((1, 2))
    # The edges of a grid that is no game matter less.
    edge_weights = 0.3 * (kinds == OTHER) + 0.7 * (kinds > OTHER)
    return 4 * inside + 10 * covered + kind + edges * edge_weights
