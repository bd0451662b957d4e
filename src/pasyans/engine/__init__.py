"""The solver, the coach and the review, compiled: to machine code for Python, and to WebAssembly for the page.

Each of these parts has entries (see `entries.py`): C functions of a block of memory, the weights, some bytes, an array
of numbers and their count. An entry leaves its answer in that array, and returns the new count.
"""
