import numpy as np
import pytest

from pasyans.core.registry import GAMES
from pasyans.engine.dispatch import load_hooks
from pasyans.engine.native import weights_file, weights_of
from pasyans.engine.network import UNITS
from pasyans.engine.weights import write_weights


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("part", ["solver", "coach"])
def test_each_feature_has_its_row(game, part):
    assert len(weights_of(game, part)) == UNITS * load_hooks(game, part).features.rows


@pytest.mark.parametrize("game", GAMES)
def test_a_games_weights_are_a_small_download(game):
    assert sum(weights_file(game, part).stat().st_size for part in ("solver", "coach")) < 2_000_000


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
