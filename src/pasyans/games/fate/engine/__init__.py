"""Finger of Fate for the engine."""
