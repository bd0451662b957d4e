"""Our solver beside a baseline, on the same records and a core each.

A baseline is a program, run as `PATH SECONDS`, that reads a record a line and answers as `pasyans solve --json` does.
"""

import json
import math
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median

from bench.careless import careless
from bench.report import aim, share
from pasyans import Fate, Harp, History, PasyansError, Record, Rules, Solution

BLINK, SECOND = 0.1, 1
OURS, BASELINE = "ours", "baseline"
_SOLVE = (sys.executable, "-m", "pasyans", "solve", "-", "--json", "--seconds")
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Positions:
    name: str
    rules: Rules
    count: int
    fewer: int  # The aim: the baseline leaves so many times as many undecided.
    careless_moves: int = 0

    def records(self) -> list[Record]:
        numbers = range(1, self.count + 1)
        return [careless(Record.deal(self.rules, number), self.careless_moves, seed=number) for number in numbers]


USUAL = (Positions("Harp", Harp(), 1000, 5), Positions("Finger of Fate", Fate(), 1000, 5))
HARD = (
    Positions("Harp, one redeal", Harp(redeals=1), 100, 2),
    Positions("Harp, no redeal", Harp(redeals=0), 100, 2),
    Positions("Harp after 150 careless moves", Harp(), 100, 4, 150),
    Positions("Finger of Fate after 30 careless moves", Fate(), 100, 2, 30),
)


@dataclass(frozen=True)
class Pass:
    """One solver's answers to a list of records. An answer that came after the time was up counts as undecided."""

    answers: list[Solution]
    megabytes: float

    def verdicts(self, seconds: float) -> list[str]:
        return [answer.verdict if answer.seconds <= seconds else "unknown" for answer in self.answers]

    def undecided(self, seconds: float) -> int:
        return self.verdicts(seconds).count("unknown")

    @property
    def median_line(self) -> float:
        lines = [len(answer.moves) for answer in self.answers if answer.verdict == "winnable"]
        return median(lines) if lines else math.nan

    def figures(self) -> dict[str, float]:
        return {
            "won": self.verdicts(SECOND).count("winnable"),
            "proved lost": self.verdicts(SECOND).count("unwinnable"),
            f"undecided at {BLINK} s": self.undecided(BLINK),
            f"undecided at {SECOND} s": self.undecided(SECOND),
            "median time, ms": 1000 * median(answer.seconds for answer in self.answers),
            "median line, moves": self.median_line,
            "peak memory, MB": round(self.megabytes),
        }


def _race(solvers: dict[str, Sequence[str]], records: list[Record], seconds: float, folder: Path) -> dict[str, Pass]:
    """They run at once, so that the machine's drift slows both alike."""
    questions = folder / "records.jsonl"
    questions.write_text("".join(json.dumps(record.to_json()) + "\n" for record in records))
    processes = {}
    try:
        for place, (name, command) in enumerate(solvers.items()):
            with questions.open() as given, (folder / name).open("w") as answers:
                processes[name] = subprocess.Popen([*command, str(seconds)], stdin=given, stdout=answers)
            _pin(processes[name].pid, place)
        return {name: _finish(name, process, folder / name, len(records)) for name, process in processes.items()}
    finally:
        for process in processes.values():
            process.kill()
            process.wait()


def _pin(pid: int, place: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(pid, {cores[place % len(cores)]})


def _finish(name: str, process: subprocess.Popen[bytes], output: Path, count: int) -> Pass:
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    lines = output.read_text().splitlines()
    if process.returncode or len(lines) != count:
        sys.exit(f"FAILED: {name} gave {len(lines)} of {count} answers, and exited with {process.returncode}")
    # Linux never reports a child's peak below its parent's size, so interning keeps this process small.
    answers = [
        Solution(answer["verdict"], tuple(map(sys.intern, answer["moves"])), answer["seconds"], answer["states"])
        for answer in map(json.loads, lines)
    ]
    return Pass(answers, usage.ru_maxrss * _RSS_UNIT / 2**20)


def check(record: Record, answers: dict[str, Solution]) -> None:
    """Stops the run at a line that does not win, or at a win that another solver calls impossible."""
    verdicts = {name: answer.verdict for name, answer in answers.items()}
    for name, answer in answers.items():
        if answer.verdict == "winnable" and not _wins(replace(record, moves=record.moves + answer.moves)):
            sys.exit(f"FAILED: the line from {name} does not win {json.dumps(record.to_json())}")
    if {"winnable", "unwinnable"} <= set(verdicts.values()):
        sys.exit(f"FAILED: the solvers contradict each other, {verdicts}, on {json.dumps(record.to_json())}")


def _wins(record: Record) -> bool:
    try:
        return History.replay(record).position.status == "won"
    except PasyansError:
        return False


def _measure(positions: Positions, solvers: dict[str, Sequence[str]], folder: Path) -> None:
    records = positions.records()
    passes = _race(solvers, records, SECOND, folder)
    answers = [{name: one.answers[place] for name, one in passes.items()} for place in range(len(records))]
    for record, given in zip(records, answers, strict=True):
        check(record, given)
    _table(f"{positions.name}, deals 1 to {positions.count:,}", passes)

    for name, one in passes.items():
        print(f"  Undecided at {SECOND} s, {name}: {share(one.undecided(SECOND), len(records))}")
    ours, baseline = passes[OURS], passes.get(BASELINE)
    if baseline:
        for seconds in (BLINK, SECOND) if positions in USUAL else (SECOND,):
            met = positions.fewer * ours.undecided(seconds) <= baseline.undecided(seconds)
            aim(f"at {seconds} s, at most 1/{positions.fewer} as many undecided as the baseline", met)
        if positions in USUAL:
            aim("a median line no longer than the baseline's", ours.median_line <= baseline.median_line)


def _table(title: str, passes: dict[str, Pass]) -> None:
    columns = [one.figures() for one in passes.values()]
    print(f"\n{title:<58}" + "".join(f"{name:>10}" for name in passes) + (f"{'ratio':>8}" if columns[1:] else ""))
    for label in columns[0]:
        ours, *others = cells = [column[label] for column in columns]
        ratios = "".join(_cell(ours / other if other else math.nan, 8, ".2f") for other in others)
        print(f"  {label:<56}" + "".join(_cell(cell, 10, ".1f" if cell % 1 else ".0f") for cell in cells) + ratios)


def _cell(value: float, width: int, form: str) -> str:
    return ("-" if math.isnan(value) else format(value, form)).rjust(width)


def run(folder: Path, baseline: Path | None = None) -> None:
    solvers: dict[str, Sequence[str]] = {OURS: _SOLVE}
    if baseline:
        solvers[BASELINE] = [str(baseline)]
    else:
        print("\nWith no --baseline PATH, our solver is measured alone, and the aims that compare are left out")
    for positions in USUAL:
        # Compiles, which is to count in neither time nor memory.
        _race({OURS: _SOLVE}, [Record.deal(positions.rules, 1)], BLINK, folder)
    for positions in USUAL + HARD:
        _measure(positions, solvers, folder)
        sys.stdout.flush()
