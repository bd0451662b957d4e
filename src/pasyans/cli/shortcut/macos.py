"""An .app bundle around a shell script."""

import plistlib
import shlex
from pathlib import Path

from pasyans.cli.shortcut.icons import icns
from pasyans.cli.shortcut.system import LAUNCHER, System

_SCRIPT = Path("Contents/MacOS/pasyans")
_ICON = Path("Contents/Resources/icon.icns")
_INFO = {
    "CFBundleExecutable": _SCRIPT.name,
    "CFBundleIconFile": _ICON.name,
    "CFBundleIdentifier": "local.pasyans.shortcut",
    "CFBundleName": "Pasyans",
    "CFBundlePackageType": "APPL",
    "LSArchitecturePriority": ["arm64", "x86_64"],  # A script names no processor, so macOS would ask for Rosetta.
    "LSUIElement": True,  # Nothing in the Dock: the window is the browser's.
}


class MacOS(System):
    SUFFIX = ".app"

    def write(self, path: Path, command: list[str], icons: Path) -> None:
        # The script ends at once, because a click on an app that still runs would not run it again.
        script = f"#!/bin/sh\n/usr/bin/nohup {shlex.join(command)} >/dev/null 2>&1 &\n"
        files = {_SCRIPT: script.encode(), _ICON: icns(), Path("Contents/Info.plist"): plistlib.dumps(_INFO)}
        for name, content in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
        (path / _SCRIPT).chmod(0o755)

    def is_ours(self, path: Path) -> bool:
        return LAUNCHER.encode() in (path / _SCRIPT).read_bytes()
