"""A .lnk file to pythonw, the Python that opens no console."""

import subprocess
from pathlib import Path

from pasyans.cli.shortcut.icons import ico, keep
from pasyans.cli.shortcut.shell_link import save_link
from pasyans.cli.shortcut.system import LAUNCHER, System
from pasyans.core.errors import PasyansError


class Windows(System):
    SUFFIX = ".lnk"

    def write(self, path: Path, command: list[str], icons: Path) -> None:
        pythonw = Path(command[0]).with_name("pythonw.exe")
        if not pythonw.is_file():
            raise PasyansError("not_found", "no_such_file", path=str(pythonw))
        save_link(path, pythonw, subprocess.list2cmdline(command[1:]), keep(icons / "icon.ico", ico()))

    def is_ours(self, path: Path) -> bool:
        return LAUNCHER.encode("utf-16-le") in path.read_bytes()
