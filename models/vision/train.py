"""Trains one of the networks and exports it as ONNX. Run again, it goes on from its checkpoint."""

import argparse
import functools
import importlib
import time
from pathlib import Path

import torch
from optimiser import Optimiser
from restore import restore
from rounding import round_weights
from samples import Losses, Samples
from torch import Tensor, nn

REPORT_EVERY = 250


def learning_rate(step: int, steps: int, peak: float) -> float:
    """Warms up, holds, then falls to nothing over the second half."""
    return peak * min((step + 1) / 200, 1, 2 * (1 - step / steps))


def batch_loss(files: list[Samples], losses: Losses) -> Tensor:
    chosen = torch.multinomial(torch.tensor([float(file.weight) for file in files]), 1)
    return files[int(chosen)].loss(losses)


def survey(network: nn.Module, files: list[Samples], losses: Losses) -> None:
    network.eval()
    with torch.no_grad():
        for file in files:
            file.survey(losses)
    network.train()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["finder", "verifier", "classifier", "digits", "labels", "buttons"])
    parser.add_argument("data", type=Path, help="the folder that `tilepilot synth` wrote")
    parser.add_argument("output", type=Path, help="the ONNX file to write")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="an ONNX file whose weights to start from")
    parser.add_argument(
        "--hard", action="store_true", help="with --start: draw the samples that it fails on more often"
    )
    parser.add_argument("--bfloat16", action="store_true", help="faster on processors that have AVX-512 BF16")
    options = parser.parse_args()

    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    module = importlib.import_module(options.network)
    network = module.Network().to(memory_format=torch.channels_last)
    files, losses = module.samples(options.data), functools.partial(module.losses, network)
    optimiser = Optimiser(network)
    checkpoint, first = options.data / f"{options.network}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        torch.set_rng_state(saved["dice"])
        first = saved["steps"]
        for file, priorities in zip(files, saved["priorities"], strict=True):
            file.priorities = priorities
    elif options.start:
        restore(network, options.start, lambda: batch_loss(files, losses))
        if options.hard:
            survey(network, files, losses)

    def save(steps: int) -> None:
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "dice": torch.get_rng_state()}
        state |= {"steps": steps, "priorities": [file.priorities for file in files]}
        torch.save(state, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        examples, names = tuple(torch.zeros(shape) for shape in module.EXAMPLE.values()), list(module.EXAMPLE)
        axes = {"input": module.FREE_AXES}
        torch.onnx.export(network, examples, options.output, input_names=names, dynamic_axes=axes, dynamo=False)
        round_weights(options.output)

    total, began = 0.0, time.process_time()
    for step in range(first, options.steps):
        with torch.autocast("cpu", enabled=options.bfloat16):
            loss = batch_loss(files, losses)
        network.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3.0)
        optimiser.step(learning_rate(step, options.steps, options.rate))
        total += loss.item()
        if (step + 1) % REPORT_EVERY == 0:
            print(f"step {step + 1}: loss {total / REPORT_EVERY:.4f}, {time.process_time() - began:.0f} s", flush=True)
            total = 0.0
            save(step + 1)
    save(options.steps)


if __name__ == "__main__":
    main()
