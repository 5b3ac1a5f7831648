"""Muon for the hidden layers' weights, and AdamW for the rest. It learns in fewer steps than AdamW alone.

PyTorch's own Muon works in bfloat16, which on most processors takes longer than the rest of a step.
"""

import math

import torch
from torch import Tensor, nn

WEIGHT_DECAY = 0.05
MOMENTUM = 0.95
# A layer with fewer outputs than this gives the network's answers, for which Muon is not meant.
MIN_HIDDEN = 16
# The size of AdamW's usual update, so that one rate suits both.
UPDATE_SIZE = 0.2


def orthogonalised(matrix: Tensor) -> Tensor:
    """Brings every singular value near 1, by Muon's five Newton-Schulz steps."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        hidden = [weight for weight in network.parameters() if weight.dim() > 1 and len(weight) >= MIN_HIDDEN]
        self._momenta = {weight: torch.zeros_like(weight) for weight in hidden}
        others = [weight for weight in network.parameters() if weight not in self._momenta]
        self._adam = torch.optim.AdamW(others, weight_decay=0, betas=(0.9, 0.98), fused=True)

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, momentum in self._momenta.items():
            momentum.lerp_(weight.grad, 1 - MOMENTUM)
            update = orthogonalised(weight.grad.lerp(momentum, MOMENTUM).flatten(1))
            size = UPDATE_SIZE * math.sqrt(max(update.shape))
            weight.detach().mul_(1 - rate * WEIGHT_DECAY).sub_(update.reshape(weight.shape), alpha=rate * size)
