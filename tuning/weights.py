"""A network's weights as a table, with a row for each fact."""

from pathlib import Path

import numpy as np

from pasyans.engine.compiling import Packed
from pasyans.engine.native import weights_of, zeros
from pasyans.engine.net import UNITS


def blank_weights(rows: int) -> Packed:
    return zeros(2 * rows * UNITS).view(np.int16).reshape(rows, UNITS)


def load_weights(game: str, part: str, rows: int, path: Path | None = None) -> Packed:
    return weights_of(game, part, path).reshape(rows, UNITS)
