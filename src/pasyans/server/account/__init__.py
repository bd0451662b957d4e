"""A player's data as a file: writing and reading it."""
