"""Reads a button's label that is dark on light. It is an ocrs recognition model whose alphabet is labels.alphabet."""

from pathlib import Path

import digits
from drawing import LABELS
from layers import conv
from samples import SampleFile
from torch import Tensor, nn

HEIGHT = 24
LONGEST_LABEL = 24
EXAMPLE = {"input": (1, 1, HEIGHT, 50)}
FREE_AXES = {0: "batch", 3: "width"}
ALPHABET = (Path(__file__).parent.parent / "labels.alphabet").read_text(encoding="utf-8").rstrip("\n")
# The size of a batch for each width.
BATCHES = {50: 40, 100: 28, 150: 20, 200: 16}
TASK = LABELS
FILES = [
    SampleFile(f"labels-{width}.bin", [(HEIGHT, width, 1)], (LONGEST_LABEL,), batch, memory=0.015)
    for width, batch in BATCHES.items()
]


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


losses = digits.losses
