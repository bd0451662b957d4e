"""Teaches the solver's networks from the solver's own wins: `python -m tuning GAME`."""
