import os
import platform
import tempfile
from pathlib import Path

from bench import moves, start

print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for benchmark in (start, moves):
    with tempfile.TemporaryDirectory() as folder:
        benchmark.run(Path(folder))
