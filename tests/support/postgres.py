"""A private, throw-away PostgreSQL cluster. Run as a module, it installs PostgreSQL if there is none."""

import os
import pwd
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psycopg

_PACKAGED = ("usr/lib/postgresql/*/bin", "opt/homebrew/opt/postgresql*/bin", "usr/local/opt/postgresql*/bin")
_APT = "DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends"
# Left to itself, the package would create a cluster for the whole system, and start it.
_INSTALL = f"""
apt-get update
{_APT} postgresql-common
mkdir -p /etc/postgresql-common/createcluster.d
echo 'create_main_cluster = false' > /etc/postgresql-common/createcluster.d/pasyans.conf
trap 'rm /etc/postgresql-common/createcluster.d/pasyans.conf' EXIT
{_APT} postgresql
"""
# Waits for its input to close, which happens however the tests end, and then clears the cluster away.
_KEEPER = """
read _
if pid=$(cat "$0/pid"); then
    kill -QUIT $pid
    kill -CONT $pid $(pgrep -P $pid)
    for _ in $(seq 50); do [ -e "$0/data/postmaster.pid" ] && sleep 0.1; done
fi
rm -rf "$0"
"""


def find():
    """The folder with `initdb` and `postgres`. If PASYANS_POSTGRES names one, no other is tried."""
    named = os.environ.get("PASYANS_POSTGRES")
    folders = [Path(named)] if named else _usual_folders()
    return next((folder for folder in folders if (folder / "initdb").exists() and (folder / "postgres").exists()), None)


def _usual_folders():
    if initdb := shutil.which("initdb"):
        yield Path(initdb).resolve().parent
    if shutil.which("pg_config"):
        asked = subprocess.run(["pg_config", "--bindir"], capture_output=True, text=True, check=False)
        if asked.returncode == 0:
            yield Path(asked.stdout.strip())
    for pattern in _PACKAGED:
        yield from sorted(Path("/").glob(pattern), key=_version, reverse=True)


def _version(folder):
    return [int(number) for number in re.findall(r"\d+", str(folder))]


def children_of(pid):
    found = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True, check=False)
    return [int(child) for child in found.stdout.split()]


class Postgres:
    """In memory and without fsync, unless `durable`. Its files go into a new folder within `folder`, if one is given;
    under root, the user `nobody` must be able to enter that."""

    def __init__(self, durable=False, folder=None):
        self._programs = find()
        assert self._programs, "PostgreSQL was not found. Install it, or set PASYANS_POSTGRES to its bin folder."
        self._durable = durable
        self._within = folder or ("/dev/shm" if not durable and os.access("/dev/shm", os.W_OK) else None)
        self._password = secrets.token_hex(16)
        self._process = None

    @property
    def pid(self):
        return self._process.pid if self._process else None

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="pasyans-postgres-", dir=self._within)).resolve()
        self._keeper = subprocess.Popen(
            ["sh", "-c", _KEEPER, self._folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._reservation = socket.socket()
        try:
            self._reserve_port()
            self._create()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self._end(signal.SIGQUIT)
        self._keeper.communicate()
        self._reservation.close()

    def start(self):
        """Returns once it takes connections. Does nothing if it runs already."""
        if self._process:
            return self
        settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "max_connections": 200,
        }
        if not self._durable:
            # With `mmap`, a crash leaves no shared memory outside the folder.
            settings |= {"fsync": "off", "shared_buffers": "32MB", "dynamic_shared_memory_type": "mmap"}
        self._process = self._launch("postgres", *(f"--{name}={value}" for name, value in settings.items()))
        (self._folder / "pid").write_text(str(self.pid))
        deadline = time.monotonic() + 60
        while True:
            with suppress(psycopg.OperationalError), psycopg.connect(self._url("postgres")):
                return self
            assert self._process.poll() is None, self.log()
            assert time.monotonic() < deadline, self.log()
            time.sleep(0.03)

    def stop(self):
        """As an administrator would: clients are told and dropped."""
        self._end(signal.SIGINT)

    def crash(self):
        """Every process is killed with no word to anyone. The next start recovers from the log."""
        for pid in self.freeze():
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self._end(signal.SIGKILL)

    def freeze(self):
        """Connections stay open and nothing answers, as when a network drops. Returns the frozen processes."""
        return self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def new_database(self):
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def log(self):
        return (self._folder / "log").read_text(errors="replace")

    def _url(self, database):
        return f"postgresql://pasyans:{self._password}@127.0.0.1:{self.port}/{database}"

    def _reserve_port(self):
        """Linux lets a server listen beside a socket that is only bound, which keeps the port ours between starts."""
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("127.0.0.1", 0))
        self.port = self._reservation.getsockname()[1]
        if sys.platform != "linux":
            self._reservation.close()

    def _create(self):
        (self._folder / "password").write_text(self._password)
        self._user = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            for path in (self._folder, self._folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
            self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        login = ("--username=pasyans", "--pwfile=password", "--auth=scram-sha-256")
        assert self._launch("initdb", *login, "--encoding=UTF8", "--no-locale", "--no-sync").wait() == 0, self.log()

    def _launch(self, program, *arguments):
        with (self._folder / "log").open("a") as log:
            return subprocess.Popen(
                [self._programs / program, "-D", self._folder / "data", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},
                start_new_session=True,
                **self._user,
            )

    def _signal_all(self, number):
        """The first process first, so that it starts no other meanwhile. Each child is in a group of its own."""
        self._process.send_signal(number)
        children = children_of(self.pid)
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(child, number)
        return [*children, self.pid]

    def _end(self, number):
        if self._process:
            self._process.send_signal(number)
            self.thaw()
            self._process.wait(60)
            (self._folder / "pid").unlink()
            self._process = None


def install():
    if not shutil.which("apt-get") or os.geteuid() != 0:
        sys.exit("Install PostgreSQL: `sudo apt install postgresql`, `brew install postgresql` or the like.")
    subprocess.run(["sh", "-e", "-c", _INSTALL], check=True)
    if not find():
        sys.exit("PostgreSQL is installed, but was not found. Set PASYANS_POSTGRES to the folder that holds initdb.")


if __name__ == "__main__" and not find():
    install()
