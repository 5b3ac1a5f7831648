#!/usr/bin/env python3
"""Runs scenarios on the test phone, and judges each by what really happened in the game."""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import tomllib
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
# These groups judge speed, so they need a quiet machine. They run only when named, and one at a time.
TIMED = re.compile(r"\b(pace|rate|lingered|seconds)\b")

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
        env["PROFILES"] = str(HERE / "profiles")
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


def rate(inputs: list[dict[str, Any]]) -> float | None:
    """Moves a second from the first to the last, as a game's own timer sees them."""
    times = [entry["at_s"] for entry in inputs if entry["outcome"] == "changed"]
    return round((len(times) - 1) / (times[-1] - times[0]), 1) if len(times) > 1 else None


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
        "left_running": report["recorders_left"] + report["virtual_screens_left"],
        "fingers": report["fingers"],
        "rate": rate(report["inputs"]),
        "in_front": report["game_in_front"],
        **{name: last.get(name) for name in ("strays", "wins", "rounds")},
    }


def holds(expectation: str, names: dict[str, Any]) -> bool:
    try:
        return bool(eval(expectation, names))
    except (LookupError, TypeError):  # a field that the program did not give
        return False


def run(scenario: dict[str, Any], seed: str) -> bool:
    """Runs one scenario, prints its verdict, and returns whether it holds."""
    name, expectation = scenario["name"], scenario["expect"]
    phone = ["--seed", seed, *shlex.split(scenario["phone"])]
    try:
        report = on_phone(phone, scenario.get("run", "tilepilot play --json"), scenario.get("timeout", 90))
        known = facts(report)
        if "pace" in expectation:
            known["pace"] = pace(phone, report, known["moves"])
    except PhoneFailed as error:
        print(f"FAIL  {name}: the test phone failed: {error}", flush=True)
        return False
    bulky = {"out": report["out"], "err": report["err"], "state": report["final_state"]}
    if not holds(expectation, {**known, **bulky, "result": last_result(report["out"])}):
        print(f"FAIL  {name}: expected {expectation}\n      {known}\n      {report['err'][-400:]}", flush=True)
        return False
    speed = f", {known['rate']} moves/s, pace {known.get('pace')}" if is_timed(scenario) else ""
    print(f"ok    {name}: {known['moves']} moves, {known['seconds']} s{speed}", flush=True)
    return True


def is_timed(scenario: dict[str, Any]) -> bool:
    """Whether it can fail only because the computer is busy."""
    return bool(TIMED.search(scenario["expect"]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="scenarios or groups to run (all that are not timed)")
    parser.add_argument("--file", type=Path, default=HERE / "scenarios.toml")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="how many run at once (cores)")
    options = parser.parse_args()
    program()

    groups = tomllib.loads(options.file.read_text())
    scenarios = [{"group": group, "name": name, **groups[group][name]} for group in groups for name in groups[group]]
    names = set(options.names) or {scenario["name"] for scenario in scenarios if not is_timed(scenario)}
    if unknown := names - groups.keys() - {scenario["name"] for scenario in scenarios}:
        parser.error(f"no such scenario or group: {', '.join(sorted(unknown))}")
    chosen = [scenario for scenario in scenarios if names & {scenario["group"], scenario["name"]}]
    # The longest go first, so that no job is left running alone at the end.
    chosen.sort(key=lambda scenario: -scenario.get("timeout", 0))

    with ThreadPoolExecutor(1 if any(map(is_timed, chosen)) else options.jobs) as pool:
        verdicts = list(pool.map(partial(run, seed=options.seed), chosen))
    failed = [scenario["name"] for scenario, held in zip(chosen, verdicts, strict=True) if not held]
    print(f"{sum(verdicts)} of {len(chosen)} scenarios hold" + (f"; not: {' '.join(failed)}" if failed else ""))
    return int(bool(failed))


sys.exit(main())
