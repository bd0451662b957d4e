"""How much input is taken. Each limit is far above real use."""

MOST_MOVES = 20_000
