"""Tells what one cell holds and where its number is, for src/perception/cells/classifier.rs."""

import torch
from drawing import CELLS
from inputs import as_planes, recoloured
from layers import conv, doubled, with_edges
from samples import SampleFile
from torch import Tensor, nn
from torch.nn import functional

SIDE, BLOCKS, NUMBER = 48, 12, 1
EXAMPLE = {"input": (1, 3, SIDE, SIDE)}
FREE_AXES = {0: "batch"}
TASK = CELLS
FILES = [SampleFile("cells.bin", [(SIDE, SIDE, 3)], (5,), batch=96, memory=0.2)]


class Network(nn.Module):
    """Log probabilities of empty, number, picture and blocked; then the number's edges, from 0 to 1."""

    centres: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.to4 = nn.Sequential(conv(6, 16, 2), conv(16, 32, 2), conv(32, 32))
        self.to8 = nn.Sequential(conv(32, 48, 2), conv(48, 48), conv(48, 32))
        self.sight = nn.Sequential(conv(32, 48, 2), nn.Flatten(), nn.Linear(48 * 9, 48), nn.ReLU(), nn.Linear(48, 4))
        self.votes = nn.Sequential(conv(32, 24), nn.Conv2d(24, 5, 1))
        steps = (torch.arange(BLOCKS) + 0.5) / BLOCKS
        ys, xs = torch.meshgrid(steps, steps, indexing="ij")
        self.register_buffer("centres", torch.stack([xs, ys, xs, ys]).flatten(1)[None])

    def vote(self, images: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The classes; a logit for how much each block counts; and where each block takes the four edges to be."""
        by4 = self.to4(with_edges(images))
        by8 = self.to8(by4)
        votes = self.votes(by4 + doubled(by8)).flatten(2)
        return self.sight(by8).log_softmax(1), votes[:, :1], self.centres + 0.2 * votes[:, 1:]

    def forward(self, images: Tensor) -> Tensor:
        classes, weights, edges = self.vote(images)
        return torch.cat([classes, (weights.softmax(2) * edges).sum(2)], 1)


def losses(network: Network, images: Tensor, labels: Tensor) -> Tensor:
    classes, weights, edges = network.vote(as_planes(*recoloured(images)))
    sights, truth = labels[:, 0].long(), labels[:, 1:]
    errors = weights.softmax(2) * (edges - truth[:, :, None])
    # Each vote also answers for itself, or two wrong places would pass for the right one between them.
    misses = 2 * errors.sum(2).abs().mean(1) + errors.abs().sum(2).mean(1)
    heights = (truth[:, 3] - truth[:, 1]).clamp(min=0.1)
    return functional.nll_loss(classes, sights, reduction="none") + misses / heights * (sights == NUMBER)
