"""Finger of Fate."""
