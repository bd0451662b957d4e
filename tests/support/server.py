"""`pasyans play` and `pasyans serve` as real processes."""

import copy
import os
import re
import secrets
import sqlite3
import ssl
import subprocess
import sys
from contextlib import closing

import httpx
import psycopg

from pasyans.store.players import key_hash
from tests.support.fork_server import FOR_COMMANDS, FOR_SERVERS, ForkedProcess


class Forked(tuple):
    """A command that may be started by a fork server, with `preloaded` imported."""


def forked_pasyans(first="", preloaded=FOR_SERVERS):
    """`pasyans`, after some code of the test's own."""
    command = Forked((sys.executable, "-c", f"{first}\nimport pasyans.__main__"))
    command.preloaded = preloaded
    return command


PASYANS = (sys.executable, "-m", "pasyans")  # Always in a new interpreter.
# A server that cannot import the solver's libraries.
LIGHT_PASYANS = forked_pasyans("import sys; sys.modules.update(numba=None, llvmlite=None, numpy=None)")
NO_RATES = ("--requests-per-minute", "0", "--players-per-hour", "0")
ENGLISH = os.environ | {"LANGUAGE": "en", "PYTHONUTF8": "1"}
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Loading them is slow, and plain HTTP needs none.


def _spawn(command, arguments, environment, cwd=None):
    """Any variable but the language may be one that Python reads as it starts, so it gets a new interpreter."""
    whole, env = [*command, *map(str, arguments)], ENGLISH | environment
    if isinstance(command, Forked) and environment.keys() <= {"LANGUAGE"} and sys.platform == "linux":
        return ForkedProcess(whole, command.preloaded, env, cwd)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(whole, **pipes, encoding="utf-8", env=env, cwd=cwd)


def run(*arguments, stdin="", command=None, **environment):
    process = _spawn(command or forked_pasyans(preloaded=FOR_COMMANDS), arguments, environment)
    try:
        output, errors = process.communicate(stdin, timeout=60)
    finally:
        process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


class Server:
    player_id = "local"
    _TABLES = ("requests", "metas", "games", "settings", "former_ids")

    def __init__(self, folder, *arguments, command=PASYANS, **environment):
        self.folder = folder
        self._command, self._environment = command, environment
        self._arguments = ["play", *arguments, "--data", folder]
        self.process = None
        # Any free port at first, so that tests meet neither each other nor a real game on the usual one.
        self._first_start = ["--port", "0"]

    def launch(self):
        """Returns once the address is printed. A later start finds the same port by itself."""
        self.process = _spawn(self._command, self._arguments + self._first_start, self._environment, self.folder.parent)
        self._first_start = []
        found = re.search(r"(http://127\.0\.0\.1:(\d+))\S*", self.process.stdout.readline())
        if not found:
            said = self.process.communicate(timeout=10)
            self.process = None  # Or `kill` would read its closed pipes, and fail in place of this.
            raise AssertionError(f"The server did not start: {said}")
        self.address, self.url, self.port = found[0], found[1], int(found[2])
        return self

    def start(self):
        self.launch()
        self.http = self._client()
        self.get("/api/health")
        return self

    def _client(self):
        return httpx.Client(base_url=self.url, trust_env=False, verify=_NO_CERTIFICATES, timeout=30)

    def emptied(self):
        """Much quicker than starting another."""
        if not self.process or self.process.poll() is not None:
            self.kill()
            self.start()
        afresh = "bytes_used = 0, overdraft = 0, last_order = 0, clock_lead = 0"
        with closing(self._connect()) as database:
            for table in self._TABLES:
                database.execute(f"DELETE FROM {table}")
            database.execute(f"UPDATE players SET sync_id = '{secrets.token_hex(10)}', {afresh}")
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

    def sync(self, **body):
        """One exchange, as this client's player. A client that is none becomes one."""
        player = self.post("/api/page/sync", player=None, cursor="", newcomer=secrets.token_hex(20))["player"]
        return self.post("/api/page/sync", **{"player": player, "cursor": ""} | body)

    def _fetch(self, **body):
        """None if this client is no player. A page's sync may rename the player between any two requests."""
        player = None
        while "former" in (reply := self.post("/api/page/sync", player=player, **body)):
            if not (player := reply["player"]):
                return None
        return reply

    def documents(self):
        """The player's stored documents, deletions too, the latest changed first. It makes no player."""
        found, cursor = {}, ""
        # Until nothing is new: a game that a page saves during one fetch comes only with the next.
        while (reply := self._fetch(cursor=cursor)) and reply["cursor"] != cursor:
            found |= {document["id"]: document for document in reply["games"]}
            cursor = reply["cursor"]
        return list(found.values())

    def send(self, *documents):
        """Stores them as a page does. None may be refused."""
        player, reply = self.sync()["player"], {"cursor": ""}
        for first in range(0, len(documents), 100):
            some = documents[first : first + 100]
            reply = self.post("/api/page/sync", player=player, cursor=reply["cursor"], games=some)
            assert not reply["refused"], reply["refused"]

    def current(self):
        """The game of each kind that changed last, the latest first, as the public routes show them."""
        latest = {}
        for document in self.documents():
            if "deleted" not in document:
                latest.setdefault(document["game"], document["id"])
        return [self.get(f"/api/games/{game_id}") for game_id in latest.values()]

    def settings(self):
        reply = self._fetch(cursor="", settings={})
        return reply["settings"] if reply else {}

    def set(self, **settings):
        self.sync(settings=settings)

    def _connect(self):
        return sqlite3.connect(self.folder / "pasyans.sqlite3", isolation_level=None)

    def sql(self, statement, *values):
        with closing(self._connect()) as database:
            return database.execute(statement, values).fetchall()

    def post(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()
        self.http.close()


class Host(Server):
    """Its `http` is one player's client, which keeps its cookie over a restart."""

    _TABLES = (*Server._TABLES, "keys", "players")

    def __init__(self, folder, *flags, database=None, command=PASYANS, **environment):
        super().__init__(folder, command=command, **environment)
        self.database, self.http = database, None
        place = ("--database", database) if database else ("--data", str(folder))
        self._arguments = ["serve", "--host", "127.0.0.1", *place, *flags]

    def launch(self):
        super().launch()
        self._first_start = ["--port", str(self.port)]
        return self

    def _client(self):
        client = super()._client()
        client.cookies = self.http.cookies if self.http else None
        return client

    def visitor(self):
        """Another browser, which is not yet a player."""
        other = copy.copy(self)
        other.http = super()._client()
        return other

    @property
    def player_id(self):
        """Makes the client a player, if it is none."""
        self.set()
        (secret,) = self.http.cookies.values()
        return self.sql("SELECT player_id FROM keys WHERE hash = ?", key_hash(secret))[0][0]

    def emptied(self):
        super().emptied()
        self.http.cookies.clear()
        return self

    def _connect(self):
        return psycopg.connect(self.database, autocommit=True) if self.database else super()._connect()

    def sql(self, statement, *values):
        if not self.database:
            return super().sql(statement, *values)
        with self._connect() as database:
            done = database.execute(statement.replace("%", "%%").replace("?", "%s"), values)
            return done.fetchall() if done.description else []


def quiet_server(folder, **options):
    return Server(folder, "--no-browser", **options)
