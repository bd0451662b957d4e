"""Many players at once, over loopback. The client is as light as it can be, since it shares the server's cores."""

import asyncio
import json
import random
import re
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import perf_counter, time_ns

from pasyans.formats.document import deal_keys
from tests.support.games import WINS, opening_of

_SYNC = "/api/page/sync"
_LENGTH = re.compile(rb"content-length: (\d+)")
_COOKIE = re.compile(rb"set-cookie: ([^;]+)")


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    seconds: float = 0

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds


class Connection:
    def __init__(self, port: int) -> None:
        self._port = port
        self._cookie = b""

    async def open(self) -> None:
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)

    def close(self) -> None:
        self._writer.close()

    async def post(self, path: str, body: object) -> tuple[int, bytes]:
        content = json.dumps(body).encode()
        head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        self._writer.write(b"%sContent-Length: %d\r\n%s\r\n%s" % (head.encode(), len(content), self._cookie, content))
        head = await self._reader.readuntil(b"\r\n\r\n")
        if cookie := _COOKIE.search(head):
            self._cookie = b"Cookie: %s\r\n" % cookie[1]
        return int(head[9:12]), await self._reader.readexactly(int(_LENGTH.search(head)[1]))


class Player(Connection):
    """Plays a winning line of some variant from some point, and then deals it again. Dealing is timed with the move.

    This one is a program, and uses the public routes.
    """

    def __init__(self, port: int, seed: int) -> None:
        super().__init__(port)
        self._chance = random.Random(seed)
        self._line = self._chance.choice(list(WINS.values()))
        self._game: str | None = None

    async def sit_down(self) -> None:
        await self.open()
        if not self._game:
            self._made, self._version = self._chance.randrange(len(self._line.moves)), 0
            self._game = await self._deal()

    async def _deal(self) -> str:
        return json.loads((await self.post("/api/games", opening_of(self._line, self._made)))[1])["id"]

    async def _send(self, move: str) -> bool:
        step = {"move": move, "version": self._version, "request_id": secrets.token_hex(10), "elapsed_ms": 2000}
        return (await self.post(f"/api/games/{self._game}/moves", step))[0] == 200

    async def move(self, tally: Tally, due: float) -> None:
        """Timed from when it was due, so that a slow reply cannot hide the wait of the moves behind it."""
        try:
            if self._made == len(self._line.moves):
                self._made = self._version = 0
                self._game = await self._deal()
            is_stored = await self._send(self._line.moves[self._made])
        except (OSError, EOFError, KeyError):
            is_stored = False
        if not is_stored:
            tally.errors += 1
            return
        tally.latencies.append(perf_counter() - due)
        self._made, self._version = self._made + 1, self._version + 1

    async def play(self, tally: Tally, until: float, pause: float) -> None:
        due = perf_counter() + self._chance.uniform(0, pause)
        while due < until:
            if (early := due - perf_counter()) > 0:
                await asyncio.sleep(early)
            await self.move(tally, due)
            due = due + pause if pause else perf_counter()


class BarePlayer(Player):
    async def _deal(self) -> str:
        return "bare"


class ReleasedPage(Player):
    """As the page of the released product: it sends each step."""

    async def _send(self, move: str) -> bool:
        step = {"action": move, "request_id": secrets.token_hex(10), "elapsed_ms": 2000}
        body = {"version": self._version, "steps": [step]}
        return (await self.post(f"/api/page/games/{self._game}/steps", body))[0] == 200


class Page(Player):
    """As our page: after each move it sends the game's whole document."""

    _player: str | None = None
    _cursor = ""

    async def _deal(self) -> str:
        if not self._player:
            newcomer = {"player": None, "cursor": "", "newcomer": secrets.token_hex(20)}
            self._player = json.loads((await self.post(_SYNC, newcomer))[1])["player"]
        self._game, self._writer_name, self._dealt_at = secrets.token_hex(10), secrets.token_hex(4), _milliseconds()
        if not await self._sync(self._made, {"0": 1}):
            raise KeyError("The deal was refused")
        return self._game

    async def _send(self, move: str) -> bool:
        return await self._sync(self._made + 1, {"0": 1, self._writer_name: self._version + 1})

    async def _sync(self, made: int, steps: dict[str, int]) -> bool:
        now, began = _milliseconds(), {"at": self._dealt_at, "order": self._dealt_at}
        won = {"day": "2026-12-29", "move_count": made, "replayable": True} if made == len(self._line.moves) else None
        line = {"steps": steps, "moves": " ".join(self._line.moves[:made]), "cursor": made, "joined": [], "undos": 0}
        line |= {"elapsed_ms": 2000 * made, "at": now, "order": now, "dead_end": None, "won": won}
        game = {"id": self._game, **deal_keys(self._line), "origin": "deal", "fork_of": None}
        game |= {"created_at": self._dealt_at, "began": began, "help": {}, "lines": [line]}
        reply = json.loads(
            (await self.post(_SYNC, {"player": self._player, "cursor": self._cursor, "games": [game]}))[1]
        )
        self._cursor = reply["cursor"]
        return not reply["refused"]


def _milliseconds() -> int:
    return time_ns() // 1_000_000


@asynccontextmanager
async def seated(players: list[Player]) -> AsyncIterator[None]:
    for first in range(0, len(players), 20):
        await asyncio.gather(*(player.sit_down() for player in players[first : first + 20]))
    yield
    for player in players:
        player.close()


async def play_seated(players: list[Player], tally: Tally, seconds: float, pause: float) -> None:
    began = perf_counter()
    await asyncio.gather(*(player.play(tally, began + seconds, pause) for player in players))
    tally.seconds += perf_counter() - began


async def play(players: list[Player], tally: Tally, seconds: float, pause: float = 0) -> None:
    """With no `pause`, each moves again as soon as it is answered."""
    async with seated(players):
        await play_seated(players, tally, seconds, pause)
