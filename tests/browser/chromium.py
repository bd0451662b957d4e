"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell is the same engine, and opens a page in half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_MAC = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
# Of all that Chromium recommends, which includes a printing system, only the fonts are of use.
_APT = "apt-get install -y --no-install-recommends fonts-liberation"
_PACKAGES = {
    "apt-get": f"apt-get update && {{ {_APT} chromium-headless-shell || {_APT} chromium; }}",
    "dnf": "dnf install -y chromium",
    "pacman": "pacman -S --noconfirm chromium",
}
_NO_CALLING_HOME = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find(playwright):
    candidates = (os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES), _MAC, playwright.chromium.executable_path)
    return next((path for path in candidates if path and Path(path).is_file()), None)


def launch(playwright, *flags):
    path = find(playwright)
    assert path, "The browser tests need Chromium. `make test` installs it, or set CHROMIUM to its path."
    return playwright.chromium.launch(executable_path=path, args=[*_NO_CALLING_HOME, *flags])


def install():
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False).returncode == 0:
        return
    command = next((command for manager, command in _PACKAGES.items() if shutil.which(manager)), None)
    if command is None:
        sys.exit("Install Chromium or Chrome, and set CHROMIUM to its path.")
    if os.geteuid() != 0:
        sys.exit(f"The browser tests need Chromium. Install it with: sudo sh -c '{command}'")
    subprocess.run(command, shell=True, check=True)


if __name__ == "__main__":
    with sync_playwright() as driver:
        if not find(driver):
            install()
