"""Reads a number that is dark on light. It is an ocrs recognition model for 0 to 9, K, M, and ? for the rest."""

import torch
from drawing import CELLS
from inputs import as_planes
from layers import conv
from samples import SampleFile
from torch import Tensor, nn
from torch.nn import functional

HEIGHT = 24
LONGEST_NUMBER = 8
EXAMPLE = {"input": (1, 1, HEIGHT, 50)}
FREE_AXES = {0: "batch", 3: "width"}
TASK = CELLS
FILES = [
    SampleFile("lines-25.bin", [(HEIGHT, 25, 1)], (LONGEST_NUMBER,), batch=160, memory=0.03),
    SampleFile("lines-50.bin", [(HEIGHT, 50, 1)], (LONGEST_NUMBER,), batch=96, memory=0.04, emphasis=2),
    SampleFile("lines-75.bin", [(HEIGHT, 75, 1)], (LONGEST_NUMBER,), batch=48, memory=0.015, emphasis=4),
    SampleFile("lines-100.bin", [(HEIGHT, 100, 1)], (LONGEST_NUMBER,), batch=32, memory=0.005, emphasis=4),
]


class Network(nn.Module):
    """Log probabilities as [step, batch, class]: the CTC blank, then each character."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(1, 16),
            nn.MaxPool2d(2),
            conv(16, 32),
            nn.MaxPool2d(2),
            conv(32, 48),
            conv(48, 64),
            nn.MaxPool2d((2, 1)),
            nn.Conv2d(64, 96, 3, padding=(0, 1), bias=False),
            nn.BatchNorm2d(96),
            nn.ReLU(inplace=True),
            nn.Conv2d(96, 96, (1, 3), padding=(0, 1), bias=False),
            nn.BatchNorm2d(96),
            nn.ReLU(inplace=True),
            nn.Conv2d(96, 14, 1),
        )

    def forward(self, lines: Tensor) -> Tensor:
        scores: Tensor = self.layers(lines)
        return scores.flatten(2).permute(2, 0, 1).log_softmax(2)


def warped(lines: Tensor) -> Tensor:
    """Bends strokes by a pixel or so, as another typeface would, and makes them lighter or heavier."""
    count, _, height, width = lines.shape
    bends = torch.randn(count, 2, 5, width // 5) * torch.rand(count, 1, 1, 1) * 1.1
    shifts = functional.interpolate(bends, (height, width), mode="bilinear")
    xs = 2 * (torch.arange(width) + 0.5 + shifts[:, 0]) / width - 1
    ys = 2 * (torch.arange(height)[:, None] + 0.5 + shifts[:, 1]) / height - 1
    places = torch.stack([xs, ys], 3)
    bent = functional.grid_sample(lines, places, padding_mode="border", align_corners=False)
    return torch.where(torch.rand(count, 1, 1, 1) < 0.6, bent ** (torch.randn(count, 1, 1, 1) * 0.25).exp(), lines)


def losses(network: nn.Module, lines: Tensor, classes: Tensor) -> Tensor:
    output = network(warped(as_planes(lines)) - 0.5)
    steps, lengths = torch.full((len(lines),), len(output)), (classes > 0).sum(1)
    return functional.ctc_loss(output, classes.long(), steps, lengths, reduction="none", zero_infinity=True)
