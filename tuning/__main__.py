"""Trains one of a game's networks from nothing, and rewrites its weights. docs/engine.md has the method."""

import argparse
from pathlib import Path

from pasyans.core.registry import GAMES, has_engine
from pasyans.engine.native import weights_file
from pasyans.engine.weights import write_weights
from tuning.coach import CoachTraining
from tuning.solver import SolverTraining
from tuning.training import train

TRAININGS = {"solver": SolverTraining, "coach": CoachTraining}


def main(given: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning", description=__doc__)
    parser.add_argument("game", choices=list(filter(has_engine, GAMES)))
    parser.add_argument("network", choices=list(TRAININGS))
    parser.add_argument("--games", type=int, help="by default, as the game's engine/training.py says")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, help="they do not change the result")
    parser.add_argument("--out", type=Path, help="write the weights to this file instead")
    arguments = parser.parse_args(given)
    if min(number for number in (arguments.games, arguments.threads, arguments.seed + 1) if number is not None) < 1:
        parser.error("--games and --threads must be 1 or more, and --seed 0 or more")
    training = TRAININGS[arguments.network](arguments.game)
    weights = train(training, arguments.games or training.games, arguments.seed, arguments.threads)
    write_weights(arguments.out or weights_file(arguments.game, arguments.network), weights)


if __name__ == "__main__":
    main()
