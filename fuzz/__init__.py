"""Fuzzers, run by hand in an environment of their own. docs/input.md says how."""
