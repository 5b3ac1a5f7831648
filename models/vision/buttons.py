"""Judges what lies around a button's label, for src/perception/buttons/context.rs."""

import torch
from drawing import BUTTONS
from inputs import as_input, mirrored, mirrored_edges, recoloured
from layers import binary_losses, conv, projection
from samples import SampleFile
from torch import Tensor, nn
from torch.nn import functional

HEIGHT, WIDTH, STRIDE, CHANNELS = 64, 128, 8, 40
EXAMPLE = {"input": (1, 4, HEIGHT, WIDTH)}
FREE_AXES = {0: "batch"}
TASK = BUTTONS
FILES = [SampleFile("buttons.bin", [(HEIGHT, WIDTH, 4)], (4, 5), batch=32, memory=0.1)]
# An untrained network gives each block these log odds against, so that all of them together give about even odds.
BLOCK_PRIOR = 5


class Mixer(nn.Module):
    """Lets each block hear from its neighbours, its row, its column and its mirror image in the label."""

    def __init__(self) -> None:
        super().__init__()
        self.near = conv(CHANNELS, CHANNELS)
        self.mirror, self.rows, self.cols = (nn.Conv2d(CHANNELS, CHANNELS, 1, bias=False) for _ in range(3))
        self.mix = conv(CHANNELS, CHANNELS, size=1)
        self.change = projection(CHANNELS, CHANNELS)

    def forward(self, blocks: Tensor) -> Tensor:
        near = self.near(blocks)
        far = self.mirror(near.flip(3)) + self.rows(near.amax(3, keepdim=True)) + self.cols(near.amax(2, keepdim=True))
        return functional.relu(blocks + self.change(self.mix(near + far)))


class Network(nn.Module):
    """The chances that the button has a badge, that it has more text, and that its dialog has another button."""

    def __init__(self) -> None:
        super().__init__()
        self.to_blocks = nn.Sequential(conv(4, 16, 2), conv(16, 32, 2), conv(32, 32), conv(32, CHANNELS, 2))
        # The label is always in the middle, so a block's place says much.
        self.places = nn.Parameter(0.3 * torch.randn(1, CHANNELS, HEIGHT // STRIDE, WIDTH // STRIDE))
        self.mixers = nn.Sequential(Mixer(), Mixer(), Mixer(), nn.Conv2d(CHANNELS, 4, 1))

    def maps(self, windows: Tensor) -> Tensor:
        """For each block: a logit for on the button's face, and its share of the log odds of each answer."""
        maps: Tensor = self.mixers(self.to_blocks(windows) + self.places)
        return maps.flatten(2) - BLOCK_PRIOR

    def forward(self, windows: Tensor) -> Tensor:
        odds = self.maps(windows)[:, 1:].clamp(max=30).exp().sum(2)
        return odds / (odds + 1)


def blocks_within(edges: Tensor, reach: float) -> Tensor:
    """Whether each block's middle lies within `reach` of the edges."""
    left, top, right, bottom = edges[..., None].unbind(2)

    def along(start: Tensor, end: Tensor, length: int) -> Tensor:
        middles = torch.arange(STRIDE / 2, length, STRIDE)
        return (middles >= start - reach) & (middles <= end + reach)

    return (along(top, bottom, HEIGHT)[..., None] & along(left, right, WIDTH)[..., None, :]).flatten(2)


def losses(network: Network, windows: Tensor, labels: Tensor) -> Tensor:
    is_mirrored = torch.rand(len(labels)) < 0.5
    answers, edges = labels[:, 1:, 0], mirrored_edges(labels[..., 1:], is_mirrored, WIDTH)
    [windows] = recoloured(windows)
    maps = network.maps(as_input(mirrored(windows, is_mirrored)))
    face = binary_losses(maps[:, 0] + BLOCK_PRIOR, blocks_within(edges, 0)[:, 0])
    # Odds count towards a thing only where it lies, which teaches the network where to look.
    in_place = maps[:, 1:].masked_fill(~blocks_within(edges, STRIDE / 2)[:, 1:], -1e4).logsumexp(2)
    misses = functional.softplus(maps[:, 1:].logsumexp(2)) - in_place * (answers == 1)
    return face + (misses * (answers >= 0)).sum(1)
