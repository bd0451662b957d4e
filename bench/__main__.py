import argparse
import os
import platform
import tempfile
from pathlib import Path

from bench import frames, moves, start, weight

BENCHMARKS = {"start": start, "moves": moves, "frames": frames, "weight": weight}

parser = argparse.ArgumentParser(prog="make bench")
parser.add_argument("--only", choices=BENCHMARKS, action="append", help="run this one; may be repeated")
chosen = parser.parse_args().only or BENCHMARKS

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in chosen:
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name].run(Path(folder))
