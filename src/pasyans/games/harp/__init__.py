"""Harp for the engine."""
