"""The solver, the coach and the review, compiled: to machine code for Python, and to WebAssembly for the page."""
