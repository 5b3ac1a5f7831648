"""Reads a number that is dark on light. It is an ocrs recognition model for 0 to 9, K, M, and ? for the rest."""

from pathlib import Path

import torch
from layers import conv
from records import Records
from torch import Tensor, nn
from torch.nn import functional

HEIGHT = 24
EXAMPLE = {"input": (1, 1, HEIGHT, 50)}
FREE_AXES = {0: "batch", 3: "width"}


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
    shifts = functional.interpolate(bends, (height, width), mode="bilinear").permute(0, 2, 3, 1)
    places = functional.affine_grid(torch.eye(2, 3).expand(count, 2, 3), list(lines.shape), align_corners=False)
    places = places + shifts * torch.tensor([2 / width, 2 / height])
    bent = functional.grid_sample(lines, places, padding_mode="border", align_corners=False)
    return torch.where(torch.rand(count, 1, 1, 1) < 0.6, bent ** (torch.randn(count, 1, 1, 1) * 0.25).exp(), lines)


class Task:
    def __init__(self, data: Path) -> None:
        self._short, self._long = (Records(data / f"lines-{width}.bin", HEIGHT, width, 1, 8) for width in (50, 100))

    def loss(self, network: nn.Module, step: int) -> Tensor:
        lines, classes = self._long.batch(32) if step % 5 == 0 else self._short.batch(64)
        output = network(warped(lines) - 0.5)
        steps, lengths = torch.full((len(lines),), len(output)), (classes > 0).sum(1)
        loss = functional.ctc_loss(output, classes.long(), steps, lengths, reduction="sum", zero_infinity=True)
        return loss / len(lines)
