"""Game plug-ins, installed where only a subprocess sees them."""

import os
import shutil
import tomllib
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "spiderette"


def install_example(folder):
    """Returns the variables that put it on a subprocess's path."""
    shutil.copytree(EXAMPLE / "spiderette", folder / "spiderette")
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return add_entry_points(folder, project["name"], project["entry-points"]["pasyans.games"])


def add_entry_points(folder, package, entry_points):
    info = folder / f"{package}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = "".join(f"{name} = {module}\n" for name, module in entry_points.items())
    (info / "entry_points.txt").write_text(f"[pasyans.games]\n{lines}")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))}
