"""Trains networks side by side, and exports them as ONNX. Run again, it goes on from its checkpoints."""

import argparse
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import torch
from drawing import Task, drawn_samples
from trainer import Trainer

NETWORKS = ["finder", "verifier", "classifier", "digits", "labels", "buttons"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="+", choices=NETWORKS)
    parser.add_argument("--tilepilot", type=Path, required=True, help="a build with the feature `synth`")
    parser.add_argument("--fonts", type=Path, required=True, help="the folder `train` from models/fetch-fonts")
    parser.add_argument("--work", type=Path, required=True, help="the folder for checkpoints and ONNX files")
    parser.add_argument("--minutes", type=float, required=True)
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="a folder of ONNX files whose weights to start from")
    parser.add_argument("--gigabytes", type=float, default=12, help="memory for the samples of all six networks")
    return parser.parse_args()


def add_samples(trainers: list[Trainer], task: Task, folder: Path) -> None:
    for trainer in trainers:
        if trainer.module.TASK == task:
            for samples in trainer.samples:
                samples.add(folder)


def main() -> None:
    options = parse_arguments()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.work.mkdir(parents=True, exist_ok=True)
    trainers = [Trainer(name, options.work, options.gigabytes * 1e9) for name in options.networks]
    tasks = {trainer.module.TASK for trainer in trainers}
    with closing(drawn_samples(options.tilepilot, options.fonts, tasks)) as drawn:
        for _ in tasks:
            add_samples(trainers, *next(drawn))
        for trainer in trainers:
            trainer.load(options.start)
        with ThreadPoolExecutor(len(trainers)) as threads:
            runs = [threads.submit(trainer.train, 60 * options.minutes, options.rate) for trainer in trainers]
            while not all(run.done() for run in runs):
                add_samples(trainers, *next(drawn))
    for trainer, run in zip(trainers, runs, strict=True):
        run.result()
        trainer.export()


if __name__ == "__main__":
    main()
