"""Finger of Fate."""

from pasyans.games.fate.rules import Fate

__all__ = ["Fate"]
