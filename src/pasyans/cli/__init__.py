"""The `pasyans` command."""
