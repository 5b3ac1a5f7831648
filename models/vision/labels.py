"""Reads a button's label that is dark on light. It is an ocrs recognition model whose alphabet is labels.alphabet."""

from pathlib import Path

import torch
from digits import warped
from layers import conv
from records import Records
from torch import Tensor, nn
from torch.nn import functional

HEIGHT = 24
LONGEST_LABEL = 24
EXAMPLE = {"input": (1, 1, HEIGHT, 50)}
FREE_AXES = {0: "batch", 3: "width"}
ALPHABET = (Path(__file__).parent.parent / "labels.alphabet").read_text(encoding="utf-8").rstrip("\n")
# The width and the size of each batch in turn.
BATCHES = [(100, 32), (50, 48), (100, 32), (150, 24), (100, 32), (50, 48), (100, 32), (150, 24), (100, 32), (200, 16)]


class Network(nn.Module):
    """Log probabilities as [step, batch, class]: the CTC blank, then each character."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            conv(1, 24, stride=2, size=5),
            conv(24, 32),
            nn.MaxPool2d(2),
            conv(32, 48),
            conv(48, 64),
            nn.MaxPool2d((2, 1)),
            nn.Conv2d(64, 112, 3, padding=(0, 1), bias=False),
            nn.BatchNorm2d(112),
            nn.ReLU(inplace=True),
            nn.Conv2d(112, 112, (1, 3), padding=(0, 1), bias=False),
            nn.BatchNorm2d(112),
            nn.ReLU(inplace=True),
            nn.Conv2d(112, 1 + len(ALPHABET), 1),
        )

    def forward(self, lines: Tensor) -> Tensor:
        scores: Tensor = self.layers(lines)
        return scores.flatten(2).permute(2, 0, 1).log_softmax(2)


class Task:
    def __init__(self, data: Path) -> None:
        self._lines = {
            width: Records(data / f"labels-{width}.bin", HEIGHT, width, 1, LONGEST_LABEL) for width, _ in BATCHES
        }

    def loss(self, network: nn.Module, step: int) -> Tensor:
        width, size = BATCHES[step % len(BATCHES)]
        lines, classes = self._lines[width].batch(size)
        output = network(warped(lines) - 0.5)
        steps, lengths = torch.full((size,), len(output)), (classes > 0).sum(1)
        return functional.ctc_loss(output, classes.long(), steps, lengths, reduction="sum", zero_infinity=True) / size
