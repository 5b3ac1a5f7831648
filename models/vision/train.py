"""Trains one of the networks and exports it as ONNX. Run again, it goes on from its checkpoint."""

import argparse
import importlib
import time
from pathlib import Path

import torch
from optimiser import Optimiser
from restore import restore
from rounding import round_weights

REPORT_EVERY = 250


def learning_rate(step: int, steps: int, peak: float) -> float:
    """Warms up, holds, then falls to nothing over the second half."""
    return peak * min((step + 1) / 200, 1, 2 * (1 - step / steps))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["finder", "verifier", "classifier", "digits", "labels", "buttons"])
    parser.add_argument("data", type=Path, help="the folder that `tilepilot synth` wrote")
    parser.add_argument("output", type=Path, help="the ONNX file to write")
    parser.add_argument("--steps", type=int, required=True)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="an ONNX file whose weights to start from")
    parser.add_argument("--bfloat16", action="store_true", help="faster on processors that have AVX-512 BF16")
    options = parser.parse_args()

    torch.manual_seed(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    module = importlib.import_module(options.network)
    network, task = module.Network().to(memory_format=torch.channels_last), module.Task(options.data)
    optimiser = Optimiser(network)
    checkpoint, first = options.data / f"{options.network}.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        torch.set_rng_state(saved["dice"])
        first = saved["steps"]
    elif options.start:
        restore(network, options.start, lambda step: task.loss(network, step))

    def save(steps: int) -> None:
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "dice": torch.get_rng_state()}
        torch.save(state | {"steps": steps}, checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").replace(checkpoint)
        examples, names = tuple(torch.zeros(shape) for shape in module.EXAMPLE.values()), list(module.EXAMPLE)
        axes = {"input": module.FREE_AXES}
        torch.onnx.export(network, examples, options.output, input_names=names, dynamic_axes=axes, dynamo=False)
        round_weights(options.output)

    total, began = 0.0, time.process_time()
    for step in range(first, options.steps):
        with torch.autocast("cpu", enabled=options.bfloat16):
            loss = task.loss(network, step)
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
