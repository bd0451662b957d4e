"""Trains the engine's networks, and rebuilds the lists of deals. docs/engine.md has the commands."""
