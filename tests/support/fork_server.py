"""Starts Python processes by forking one that has loaded their libraries, which take a server a second each time.

Each is a real process with its own pipes, signals and exit status. But all have one hash seed, and what is preloaded
is imported already. A test of how a process starts, or of what two must agree on, needs `subprocess`.
"""

import atexit
import gc
import importlib
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from multiprocessing.pool import ThreadPool
from pathlib import Path

# What to preload. Nothing of `pasyans.cli`, which reads the language as it loads. A short command gets little, as
# unloading a server's libraries would take longer than its work.
FOR_COMMANDS = ("pasyans", "rich.console", "typer")
FOR_SERVERS = (
    *FOR_COMMANDS,
    *("alembic.command", "filelock", "h11", "httptools", "platformdirs", "pythonjsonlogger.json", "segno"),
    *("sqlalchemy.dialects.sqlite", "pasyans.server.uvicorn_server", "pasyans.store.postgres"),
)
_MAIN = "from tests.support.fork_server import serve; exec(serve())"
_LONGEST_REQUEST = 1 << 17
_ENVIRONMENT = dict(os.environ)  # Before any test changes it.
_starting = threading.Lock()


class ForkedProcess:
    """As much of a `Popen` of `python -c CODE ARGUMENTS` as the tests use. Its streams are pipes of text."""

    def __init__(self, command, preloaded, env, cwd=None):
        self.args, self.returncode = command, None
        (their_input, stdin), (stdout, their_output), (stderr, their_errors) = (os.pipe() for _ in range(3))
        news, their_news = os.pipe()
        request = {"command": list(map(str, command)), "env": env, "cwd": str(cwd or Path.cwd())}
        theirs = [their_input, their_output, their_errors, their_news]
        with _starting:
            socket.send_fds(_fork_server(preloaded), [json.dumps(request).encode()], theirs)
        for descriptor in theirs:
            os.close(descriptor)
        self.stdin = os.fdopen(stdin, "w", encoding="utf-8")
        self.stdout, self.stderr = (os.fdopen(pipe, encoding="utf-8") for pipe in (stdout, stderr))
        self._news = os.fdopen(news, "rb", buffering=0)
        self.pid = int(self._news.readline())

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._news], [], [], timeout)[0]:
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def communicate(self, text="", timeout=None):
        def read(stream):
            with stream:
                return stream.read()

        def write():
            with suppress(BrokenPipeError), self.stdin:
                self.stdin.write(text)

        with ThreadPool(3) as threads:  # Unlike an executor, it can be left while a stream is still open.
            threads.apply_async(write)
            output, errors = threads.map_async(read, (self.stdout, self.stderr)).get(timeout)
        self.wait(timeout)
        return output, errors

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _fork_server(preloaded):
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        # Python's streams remember what kind of file they began on, so they begin on pipes, as they will go on.
        process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-c", _MAIN, str(theirs.fileno()), *preloaded],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            pass_fds=[theirs.fileno()],
            env=_ENVIRONMENT,
            cwd=Path(__file__).parents[2],
        )
    assert process.stdout.readline() == b"ready\n", process.communicate()[1].decode()
    atexit.register(lambda: ours.close() or process.wait())
    return ours


def serve():
    """Returns only in a new process, with the code that it is to run."""
    for name in sys.argv[2:]:
        importlib.import_module(name)
    assert not sys.modules.keys() & {"numba", "llvmlite", "numpy"}, "The server has loaded the solver's libraries"
    gc.freeze()
    print("ready", flush=True)
    signal.signal(signal.SIGCHLD, _reap)
    with socket.socket(fileno=int(sys.argv[1])) as requests:
        while True:
            message, descriptors, _, _ = socket.recv_fds(requests, _LONGEST_REQUEST, 4)
            if not message:
                os._exit(0)
            if not os.fork():
                break
            for descriptor in descriptors:
                os.close(descriptor)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    *streams, news = descriptors
    if pid := os.fork():
        _watch(pid, streams, news)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    for descriptor in descriptors:
        os.close(descriptor)
    request = json.loads(message)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    _, flag, code, *arguments = request["command"]
    sys.argv = [flag, *arguments]
    return code


def _watch(pid, streams, news):
    """Only a parent can learn an exit status. This one passes on the id, and then the status."""
    try:
        for stream in streams:
            os.close(stream)
        os.write(news, b"%d\n" % pid)
        os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    finally:
        os._exit(0)


def _reap(*_):
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
