"""Harp."""

from pasyans.games.harp.rules import Harp

__all__ = ["Harp"]
