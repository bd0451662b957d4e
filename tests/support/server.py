"""`pasyans play` as a real process."""

import json
import os
import re
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx

PASYANS = (sys.executable, "-m", "pasyans")
# A server that cannot import the solver's libraries, though the workers that it starts can.
LIGHT_PASYANS = (
    sys.executable,
    "-c",
    "import sys; sys.modules.update(numba=None, llvmlite=None, numpy=None); import pasyans.__main__",
)
ENGLISH = os.environ | {"LANGUAGE": "en", "PYTHONUTF8": "1"}
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading them is slow, and plain HTTP needs none.


def run(*arguments, stdin="", **environment):
    command = [*PASYANS, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", env=ENGLISH | environment, timeout=60, check=False
    )


class Server:
    def __init__(self, folder, *arguments, command=PASYANS, **environment):
        self.folder = folder
        self._command = [*command, "play", *arguments, "--data", str(folder)]
        self._environment = ENGLISH | environment
        self.process = None
        # Any free port at first, so that tests meet neither each other nor a real game on the usual one.
        self._first_start = ["--port", "0"]

    def launch(self):
        """Returns once the address is printed. A later start finds the same port by itself."""
        self.process = subprocess.Popen(
            self._command + self._first_start,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=self._environment,
            cwd=self.folder.parent,
        )
        self._first_start = []
        found = re.search(r"(http://127\.0\.0\.1:(\d+))\S*", self.process.stdout.readline())
        assert found, self.process.communicate(timeout=10)
        self.address, self.url, self.port = found[0], found[1], int(found[2])
        return self

    def start(self):
        self.launch()
        self.http = httpx.Client(base_url=self.url, trust_env=False, verify=_NO_CERTIFICATES, timeout=30)
        self.get("/api/health")
        return self

    def kill(self):
        """With no chance to tidy up."""
        if self.process:
            self.process.kill()
            _, errors = self.process.communicate()
            self.process = None
            assert "Traceback" not in errors, errors

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def current(self):
        return self.get("/api/page/current")

    def set(self, **settings):
        self.http.patch("/api/page/settings", json=settings).raise_for_status()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.folder / "pasyans.sqlite3", isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def post(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()

    @contextmanager
    def asking(self, question, game, moves=()):
        """The lines of the reply, as they come. Leaving closes the connection."""
        body = {"game": game["id"], "moves": list(moves)}
        with self.http.stream("POST", f"/api/page/advice/{question}", json=body, timeout=180) as reply:
            yield map(json.loads, reply.raise_for_status().iter_lines())

    def ask(self, question, game, moves=()):
        with self.asking(question, game, moves) as lines:
            return list(lines)[-1]["answer"]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self.http.close()


def quiet_server(folder, **options):
    return Server(folder, "--no-browser", **options)
