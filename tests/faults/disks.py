"""Disks that a test may fill. The shared one is never among them."""

import os
import resource
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

# Unmounts when its input closes, which happens however the tests end.
_MOUNT = 'mount -t tmpfs -o size="$1"m,mode=755 tmpfs "$0" && echo mounted && { read _; umount -l "$0"; }; rmdir "$0"'


class SmallDisk:
    launcher = ()

    def __init__(self, folder):
        self.folder = folder
        self._ballast = folder / "ballast"

    def fill(self, _host=None):
        disk = os.statvfs(self.folder)
        with pytest.raises(OSError, match="No space left"), self._ballast.open("ab") as ballast:
            ballast.write(bytes(disk.f_blocks * disk.f_frsize + 1))

    def free(self, _host=None):
        self._ballast.unlink()


@contextmanager
def small_disk(megabytes):
    """A file system of its own, in memory. None without the right to mount."""
    folder = tempfile.mkdtemp(prefix="pasyans-disk-")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["sh", "-c", _MOUNT, folder, str(megabytes)], start_new_session=True, **pipes) as keeper:
        yield SmallDisk(Path(folder)) if keeper.stdout.readline() else None


def can_mount():
    with small_disk(1) as disk:
        return disk is not None


class SizeLimit:
    """The system refuses a process's writes, as it does past a quota. This needs no rights."""

    launcher = ("sh", "-c", 'ulimit -f 0; exec "$@"', "sh")

    def __init__(self, folder):
        if not hasattr(resource, "prlimit"):
            pytest.skip("A running process cannot be limited here")
        self.folder = folder
        self._usual = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill(self, host=None):
        if host:
            resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (0, self._usual[1]))

    def free(self, host=None):
        if host:
            resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, self._usual)
