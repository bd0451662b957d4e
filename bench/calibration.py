"""A chart of the odds that the coach gave, against how often it went on to win."""

from collections.abc import Sequence
from statistics import mean

_BANDS, _WIDTH = 5, 50


def print_calibration(samples: Sequence[tuple[float, float]]) -> None:
    """Each sample is the odds and the share won."""
    print(f"  {'Odds':<9}{'Count':>8}{'Said':>6}{'Won':>6}   The bar is the share won, and | the odds")
    for band in range(_BANDS):
        if own := [each for each in samples if min(int(each[0] * _BANDS), _BANDS - 1) == band]:
            said, won = map(mean, zip(*own, strict=True))
            bar = list(("#" * round(won * _WIDTH)).ljust(_WIDTH + 1))
            bar[round(said * _WIDTH)] = "|"
            span = f"{100 * band // _BANDS}-{100 * (band + 1) // _BANDS}%"
            print(f"  {span:<9}{len(own):>8,}{said:>6.0%}{won:>6.0%}   {''.join(bar).rstrip()}")
