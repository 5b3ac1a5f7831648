"""Finds grids on a screen. src/perception/locate/fit.rs fits a lattice to its maps."""

import math

import torch
from drawing import SCREENS
from inputs import as_planes, recoloured
from layers import binary_losses, conv, doubled, with_edges
from samples import SampleFile
from torch import Tensor, nn

STRIDE = 8
VIEWS = [(192, 384), (256, 256), (192, 192), (352, 224)]
EXAMPLE = {"input": (1, 3, 256, 256)}
FREE_AXES = {0: "batch", 2: "height", 3: "width"}
TASK = SCREENS
FILES = [SampleFile(f"screens-{w}x{h}.bin", [(h, w, 3)], (12,), batch=8, memory=0.06) for w, h in VIEWS]


class Network(nn.Module):
    """Per 8x8 block: a logit for inside a grid; log pitch x, y; cosine and sine of phase x, y."""

    def __init__(self) -> None:
        super().__init__()
        self.to8 = nn.Sequential(conv(6, 16, 2), conv(16, 24, 2), conv(24, 32, 2), conv(32, 32))
        self.to16 = nn.Sequential(conv(32, 48, 2), conv(48, 48))
        self.to32 = nn.Sequential(conv(48, 64, 2), conv(64, 64))
        self.at32 = nn.Sequential(conv(64, 64), conv(64, 64))
        self.lines = conv(3 * 64, 48, size=1)
        self.at16 = nn.Sequential(conv(48, 48), conv(48, 32))
        self.at8 = nn.Sequential(conv(32, 32), nn.Conv2d(32, 7, 1))

    def forward(self, images: Tensor) -> Tensor:
        by8 = self.to8(with_edges(images))
        by16 = self.to16(by8)
        by32 = self.to32(by16)
        by32 = by32 + self.at32(by32)
        # A cell with nothing in it is placed by the tiles in its row and column, however far off they are.
        rows, cols = (by32.amax(axis, keepdim=True).expand_as(by32) for axis in (3, 2))
        by16 = self.at16(by16 + doubled(self.lines(torch.cat([by32, rows, cols], 1))))
        maps: Tensor = self.at8(by8 + doubled(by16))
        return maps


def coverage(edges: Tensor, xs: Tensor, ys: Tensor) -> Tensor:
    """The share of each block that lies within the edges."""
    left, top, right, bottom = edges[:, :, None, None].unbind(1)

    def along(centres: Tensor, start: Tensor, end: Tensor) -> Tensor:
        shared = torch.minimum(centres + STRIDE / 2, end) - torch.maximum(centres - STRIDE / 2, start)
        return (shared / STRIDE).clamp(0, 1)

    return along(xs, left, right) * along(ys, top, bottom)


def losses(network: Network, images: Tensor, labels: Tensor) -> Tensor:
    maps = network(as_planes(*recoloured(images)))
    xs = (torch.arange(maps.shape[3]) + 0.5)[None, None, :] * STRIDE
    ys = (torch.arange(maps.shape[2]) + 0.5)[None, :, None] * STRIDE
    inside, misses = torch.zeros_like(maps[:, 0]), torch.zeros_like(maps[:, 0])
    for grid in labels[:, :6], labels[:, 6:]:
        left, top, right, bottom, rows, cols = grid[:, :, None, None].unbind(1)
        share = coverage(grid[:, :4], xs, ys)
        inside = inside + share
        across, down = (
            ((end - start) / n.clamp(min=1)).clamp(min=1)
            for start, end, n in ((left, right, cols), (top, bottom, rows))
        )
        x_phase, y_phase = math.tau * (xs - left) / across, math.tau * (ys - top) / down
        waves = torch.stack(torch.broadcast_tensors(x_phase.cos(), x_phase.sin(), y_phase.cos(), y_phase.sin()), 1)
        pitch = (torch.stack([across, down], 1) / 40).log()
        misses = misses + share * (
            3 * (maps[:, 1:3] - pitch).abs().mean(1) + 4 * (maps[:, 3:] - waves).square().mean(1)
        )
    return misses.mean((1, 2)) + 5 * binary_losses(maps[:, 0], inside.clamp(max=1))
