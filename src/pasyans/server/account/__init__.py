"""A player's data as a file: its format, and writing and reading it."""
