#!/usr/bin/env python3
"""Runs scenarios on the test phone, and judges each by what really happened in the game."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import tomllib
from collections import deque
from functools import cache
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent

TIME_BARE_ADB = r"""
now() { date +%s.%N; }
a=$(now); for i in 1 2 3 4; do adb exec-out 'screencap | gzip -1' >/dev/null; done
b=$(now); adb shell 'for i in 1 2 3 4 5 6 7 8; do input tap 1 1; done'
echo $a $b $(now)
"""


def program() -> Path:
    path = Path(os.environ.get("TILEPILOT", "target/release/tilepilot")).absolute()
    if not path.is_file():
        sys.exit("no program: run `cargo build --release` in the project's root, or set TILEPILOT")
    return path


class PhoneFailed(Exception):
    """The test phone failed, as opposed to the program."""


def on_phone(phone: list[str], script: str, timeout: float) -> dict[str, Any]:
    """Runs the script in an empty folder, with the program on PATH and no settings or caches."""
    with tempfile.TemporaryDirectory() as scratch:
        report, bin_folder, work = Path(scratch, "report.json"), Path(scratch, "bin"), Path(scratch, "工作 folder")
        bin_folder.mkdir()
        work.mkdir()
        (bin_folder / "tilepilot").symlink_to(program())
        env = os.environ | {"PATH": f"{bin_folder}:{os.environ['PATH']}", "TILEPILOT_HOME": f"{scratch}/home"}
        argv = [str(HERE / "run"), *phone, "--timeout", str(timeout), "--report", str(report)]
        argv += ["--", "bash", "-ec", script]
        done = subprocess.run(argv, cwd=work, env=env, stdin=subprocess.DEVNULL, capture_output=True)
        out, err = (stream.decode(errors="replace") for stream in (done.stdout, done.stderr))
        if done.returncode == 125 or not report.exists():
            raise PhoneFailed(err)
        return {**json.loads(report.read_text()), "out": out, "err": err}


def last_result(output: str) -> dict[str, Any]:
    """The last line, if it is a JSON object."""
    try:
        return dict(json.loads(output.splitlines()[-1]))
    except (IndexError, TypeError, ValueError):
        return {}


@cache
def distances_3x3() -> dict[tuple[int, ...], int]:
    """The fewest moves to the classic goal, for every 3x3 position that can reach it."""
    start = (*range(1, 9), 0)
    distances, queue = {start: 0}, deque([start])
    while queue:
        cells = queue.popleft()
        blank = cells.index(0)
        for tile in range(9):
            if abs(tile // 3 - blank // 3) + abs(tile % 3 - blank % 3) == 1:
                moved = list(cells)
                moved[blank], moved[tile] = cells[tile], 0
                if tuple(moved) not in distances:
                    distances[tuple(moved)] = distances[cells] + 1
                    queue.append(tuple(moved))
    return distances


def pace(phone: list[str], report: dict[str, Any], moves: int) -> float:
    """Time taken, over the time of the captures and inputs that the game cannot be played without."""
    start, captured, tapped = map(float, on_phone(phone, TIME_BARE_ADB, 60)["out"].split())
    cells = [cell for row in report["initial_state"]["cells"] for cell in row]
    is_sliding = sorted(cells) == list(range(len(cells)))
    floor = (2 if is_sliding else moves + 1) * (captured - start) / 4 + moves * (tapped - captured) / 8
    return round(float(report["wall_s"]) / floor, 2)


def facts(report: dict[str, Any]) -> dict[str, Any]:
    """The names that a scenario's `expect` may use. README.md lists them."""
    first, last = report["initial_state"], report["final_state"]
    cells = tuple(cell for row in first.get("cells", []) for cell in row)
    result = last_result(report["out"])
    return {
        "code": report["exit_status"],
        "outcome": result.get("outcome"),
        "confirmed": result.get("confirmed"),
        "solved": last.get("solved"),
        "over": last.get("over"),
        "best_tile": max(map(max, last.get("cells", [[0]]))),
        "fewest": distances_3x3().get(cells) if len(cells) == 9 else None,
        "inputs": len(report["inputs"]),
        "moves": sum(entry["outcome"] == "changed" for entry in report["inputs"]),
        "wasted": report["inputs_unchanged"],
        "outside": report["inputs_outside_board"],
        "covered": report["inputs_covered"],
        "seconds": report["wall_s"],
        "lingered": round(report["wall_s"] - report["inputs"][-1]["at_s"], 1) if report["inputs"] else None,
        "captures": report["captures"],
        "stream_frames": report["stream_frames"],
        "left_running": report["recorders_left"],
        "in_front": report["game_in_front"],
        **{name: last.get(name) for name in ("strays", "wins", "rounds")},
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="scenarios or groups to run (all)")
    parser.add_argument("--file", type=Path, default=HERE / "scenarios.toml")
    parser.add_argument("--seed", default="1")
    options = parser.parse_args()

    passed, failed = [], []
    for group, scenarios in tomllib.loads(options.file.read_text()).items():
        for name, scenario in scenarios.items():
            if options.names and not {group, name} & set(options.names):
                continue
            phone = ["--seed", options.seed, *shlex.split(scenario["phone"].format(here=options.file.resolve().parent))]
            script = scenario.get("run", "tilepilot play --json")
            report = on_phone(phone, script, scenario.get("timeout", 90))
            known = facts(report)
            if "pace" in scenario["expect"]:
                known["pace"] = pace(phone, report, known["moves"])
            bulky = {"out": report["out"], "err": report["err"], "state": report["final_state"]}
            if eval(scenario["expect"], {**known, **bulky, "result": last_result(report["out"])}):
                passed.append(name)
                print(f"ok    {name}: {known['moves']} moves, {known['seconds']} s", known.get("pace", ""), flush=True)
            else:
                failed.append(name)
                print(f"FAIL  {name}: expected {scenario['expect']}\n      {known}\n      {report['err'][-400:]}")
    print(f"{len(passed)} of {len(passed) + len(failed)} scenarios hold", *(["; not:", *failed] if failed else []))
    return int(bool(failed) or not passed)


try:
    sys.exit(main())
except PhoneFailed as error:
    sys.exit(f"the test phone failed: {error}")
