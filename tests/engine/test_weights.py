import numpy as np
import pytest

from pasyans.core.registry import GAMES
from pasyans.engine.coach.outlook import outlook_of
from pasyans.engine.game import game_of
from pasyans.engine.native import weights_of
from pasyans.engine.net import UNITS
from pasyans.engine.weights import write_weights


@pytest.mark.parametrize("game", GAMES)
def test_each_fact_has_its_row(game):
    assert len(weights_of(game, "solver")) == UNITS * game_of(game).facts.rows
    assert len(weights_of(game, "coach")) == UNITS * outlook_of(game).facts.rows


def test_every_weight_is_read_as_it_was_written(tmp_path):
    weights = np.random.default_rng(1).permutation(np.arange(-(2**15), 2**15)).astype(np.int16)
    write_weights(tmp_path / "all", weights)
    assert weights_of("harp", "solver", tmp_path / "all").tolist() == weights.tolist()


@pytest.mark.parametrize("length", [2, 12, -1])
def test_a_file_cut_short_is_refused(tmp_path, length):
    write_weights(path := tmp_path / "cut", np.arange(100))
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match="damaged"):
        weights_of("harp", "solver", path)
