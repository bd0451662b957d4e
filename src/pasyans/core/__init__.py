"""What all games share, as values and pure functions on the standard library alone."""
