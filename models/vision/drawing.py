"""Runs `tilepilot synth` again and again with new seeds, so that training never runs out of new samples."""

import itertools
import subprocess
import tempfile
import time
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Task:
    """A subcommand of `tilepilot synth`."""

    name: str
    # How many seeds take about half a minute.
    count: int


SCREENS = Task("screens", 9_000)
WINDOWS = Task("windows", 6_000)
CELLS = Task("cells", 6_000)
LABELS = Task("labels", 30_000)
BUTTONS = Task("buttons", 1_800)


def drawn_samples(program: Path, fonts: Path, tasks: set[Task]) -> Generator[tuple[Task, Path]]:
    """Takes the tasks in turn. Each folder of samples lasts until the next is asked for."""
    # Seeds follow the clock, so that a run that goes on from a checkpoint meets new screens, and none that measure.
    seed = time.time_ns()
    for task in itertools.cycle(tasks):
        with tempfile.TemporaryDirectory() as folder:
            seeds = ["--seed", str(seed), "--count", str(task.count)]
            subprocess.run([str(program), "synth", "--fonts", str(fonts), *seeds, task.name, folder], check=True)
            yield task, Path(folder)
        seed += task.count
