"""Muon for the hidden layers' weights, and AdamW for the rest. It learns in fewer steps than AdamW alone."""

from typing import Any

import torch
from torch import Tensor, nn

WEIGHT_DECAY = 0.05
# A layer with fewer outputs than this gives the network's answers, for which Muon is not meant.
MIN_HIDDEN = 16


def as_matrix(weight: Tensor) -> Tensor:
    """A row for each output. It shares the memory of a weight that has its channels last."""
    return weight.detach().movedim(1, -1).flatten(1)


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        hidden = {weight for weight in network.parameters() if weight.dim() > 1 and len(weight) >= MIN_HIDDEN}
        # PyTorch's Muon takes only matrices.
        self._matrices = {weight: as_matrix(weight) for weight in network.parameters() if weight in hidden}
        others = [weight for weight in network.parameters() if weight not in hidden]
        self._parts = [
            torch.optim.Muon(self._matrices.values(), weight_decay=WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(others, weight_decay=0, betas=(0.9, 0.98), fused=True),
        ]

    def step(self, rate: float) -> None:
        for weight, matrix in self._matrices.items():
            matrix.grad = None if weight.grad is None else as_matrix(weight.grad)
        for part in self._parts:
            part.param_groups[0]["lr"] = rate
            part.step()

    def state_dict(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)
