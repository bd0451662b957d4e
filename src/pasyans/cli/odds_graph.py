"""Draws a game's odds in the terminal, as bars, with a mark under each mistake."""

from collections.abc import Iterator

from rich.text import Text

from pasyans.coach.analysis import Analysis

WIDTH, _HEIGHT = 60, 6
_BLOCKS, _PLAIN_BLOCKS = " ▁▂▃▄▅▆▇█", "   ...:##"  # By eighths of a line.
_MARGIN = 5


def odds_graph(analysis: Analysis, *, is_unicode: bool) -> Iterator[Text]:
    """A short game is stretched, and in a long one a bar stands for several moves."""
    blocks, odds = _BLOCKS if is_unicode else _PLAIN_BLOCKS, analysis.odds
    eighths = [round(8 * _HEIGHT * odds[(len(odds) * (bar + 1) - 1) // WIDTH]) for bar in range(WIDTH)]
    labels = {_HEIGHT - 1: "100%", 0: "0%"} if analysis.is_reliable else {}
    for line in reversed(range(_HEIGHT)):
        bars = "".join(blocks[min(max(height - 8 * line, 0), 8)] for height in eighths)
        yield Text.assemble((f"{labels.get(line, ''):>{_MARGIN - 1}}|", "dim"), (bars.rstrip(), "green"))
    marked = {WIDTH * mistake.move // len(odds) for mistake in analysis.mistakes}
    axis = (("^", "bold red") if bar in marked else ("-", "dim") for bar in range(WIDTH))
    yield Text.assemble(("+".rjust(_MARGIN), "dim"), *axis)
    yield Text(f"{0:>{_MARGIN + 1}}{len(odds) - 1:>{WIDTH - 1}}", "dim")
