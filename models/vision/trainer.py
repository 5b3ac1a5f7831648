"""Trains one network for a given time."""

import functools
import importlib
import random
import time
from pathlib import Path

import torch
from export import export
from optimiser import Optimiser
from restore import restore
from samples import Samples
from torch import Tensor

WARM_UP_STEPS = 300
# The rate falls to nothing over this last share of the time.
FALLING_SHARE = 0.75
SECONDS_BETWEEN_SAVES = 30
MAX_GRADIENT = 3.0


class Trainer:
    def __init__(self, name: str, work: Path, memory: float) -> None:
        self.module = importlib.import_module(name)
        self.samples = [Samples(file, memory) for file in self.module.FILES]
        self._name = name
        self._checkpoint = work / f"{name}.pt"
        self._network = self.module.Network().to(memory_format=torch.channels_last)
        self._optimiser = Optimiser(self._network)
        self._steps = 0
        self._seconds = 0.0

    def load(self, start: Path | None) -> None:
        """Goes on from the checkpoint, or else from the model in the folder `start`. That needs samples."""
        if self._checkpoint.exists():
            saved = torch.load(self._checkpoint)
            self._network.load_state_dict(saved["network"])
            self._steps, self._seconds = saved["steps"], saved["seconds"]
        elif start:
            restore(self._network, start / f"{self._name}.onnx", self._batch_loss)

    def train(self, seconds: float, peak_rate: float) -> None:
        began, first_step = time.monotonic() - self._seconds, self._steps
        while self._seconds < seconds:
            next_save = min(self._seconds + SECONDS_BETWEEN_SAVES, seconds)
            losses = []
            while self._seconds < next_save:
                rising = (self._steps - first_step) / WARM_UP_STEPS
                falling = (1 - self._seconds / seconds) / FALLING_SHARE
                losses.append(self._step(peak_rate * min(rising, 1, falling)))
                self._seconds = time.monotonic() - began
            self._report(sum(losses) / len(losses))
            self._save()

    def export(self) -> None:
        export(self._network, self.module.EXAMPLE, self.module.FREE_AXES, self._checkpoint.with_suffix(".onnx"))

    def _batch_loss(self) -> Tensor:
        weights = [samples.added * samples.file.emphasis for samples in self.samples]
        [samples] = random.choices(self.samples, weights)
        return samples.loss(functools.partial(self.module.losses, self._network))

    def _step(self, rate: float) -> float:
        loss = self._batch_loss()
        self._network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT)
        self._optimiser.step(rate)
        self._steps += 1
        return float(loss.item())

    def _report(self, loss: float) -> None:
        drawn = sum(samples.added for samples in self.samples)
        print(f"{self._name}: {self._seconds:.0f} s, {self._steps} steps, {drawn} samples, loss {loss:.4f}", flush=True)

    def _save(self) -> None:
        part = self._checkpoint.with_suffix(".part")
        torch.save({"network": self._network.state_dict(), "steps": self._steps, "seconds": self._seconds}, part)
        part.replace(self._checkpoint)
