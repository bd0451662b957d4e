"""Finds Firefox and WebKitGTK. Run as a module, it installs from Debian those that are missing."""

import os
import shutil
import subprocess
import sys

# The variable that may give a program's path, its usual names, and its Debian package.
_PROGRAMS = {
    "firefox": ("FIREFOX", ("firefox-esr", "firefox"), "firefox-esr"),
    "webkit": ("WEBKIT_DRIVER", ("WebKitWebDriver",), "webkit2gtk-driver"),
    "xvfb": ("XVFB", ("Xvfb",), "xvfb"),
}
# Waiting for the disk after each file is most of an install's time.
_APT = "apt-get install -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io"


def _path(program):
    variable, names, _ = _PROGRAMS[program]
    named = os.environ.get(variable)
    return next(filter(None, map(shutil.which, [named] if named else names)), None)


def find(program):
    path = _path(program)
    assert path, f"{program} was not found. `make browsers` installs it, or set {_PROGRAMS[program][0]} to its path."
    return path


def install():
    missing = [program for program in _PROGRAMS if not _path(program)]
    if not missing:
        return
    command = f"apt-get update && {_APT} {' '.join(_PROGRAMS[program][2] for program in missing)}"
    if not shutil.which("apt-get"):
        wanted = ", ".join(f"{names[-1]} (or set {variable})" for variable, names, _ in map(_PROGRAMS.get, missing))
        sys.exit(f"These tests run on Linux, with Firefox, WebKitGTK and Xvfb. Put on the PATH: {wanted}.")
    if os.geteuid() != 0:
        sys.exit(f"These tests need Firefox, WebKitGTK and Xvfb. Install them with: sudo sh -c '{command}'")
    subprocess.run(command, shell=True, check=True, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    install()
