import pytest

from pasyans import IllegalMoveError


def broken_rule(position, move):
    """The move must be refused as illegal, in words of each language."""
    with pytest.raises(IllegalMoveError) as refusal:
        position.play(move)
    assert refusal.value.reason == "illegal_move"
    assert refusal.value.message("ru") != refusal.value.message("en")
    return refusal.value.rule
