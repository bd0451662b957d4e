"""The two games, as values and pure functions on the standard library alone. `pasyans` exports the public names."""
