import argparse
import os
import platform
import shutil
import tempfile
from functools import partial
from pathlib import Path

from bench import (
    coach,
    engine,
    frames,
    growth,
    history,
    hosting,
    moves,
    odds,
    page_review,
    solver,
    start,
    strategy,
    taps,
    undecided,
    weight,
)

BENCHMARKS = {
    "start": start.run,
    "moves": moves.run,
    "hosting": hosting.run,
    "growth": growth.run,
    "history": history.run,
    "frames": frames.run,
    "taps": taps.run,
    "weight": weight.run,
    "engine": engine.run,
    "solver": solver.run,
    "undecided": undecided.run,
    "coach": coach.run,
    "review": coach.run_reviews,
    "odds": odds.run,
    "variant-odds": odds.run_variants,
    "marks": odds.run_marks,
    "accuracy": odds.run_accuracy,
    "page-review": page_review.run,
    "strategy": strategy.run,
}


def _program(name: str) -> Path:
    if not shutil.which(path := Path(name).expanduser().absolute()):
        raise argparse.ArgumentTypeError(f"{name} is not a program")
    return path


parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument("--only", choices=BENCHMARKS, action="append", help="run this one; may be repeated")
parser.add_argument("--baseline", type=_program, metavar="PATH", help="a solver to measure ours against")
arguments = parser.parse_args()
runs = BENCHMARKS | {"solver": partial(solver.run, baseline=arguments.baseline)}

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in arguments.only or runs:
    with tempfile.TemporaryDirectory() as folder:
        runs[name](Path(folder))
