"""Puts real ids, versions and moves into most of what schemathesis makes up, so that it gets past the first refusal."""

import atexit
import json
import os
import random
from collections import Counter
from typing import Any

import schemathesis

_SHARE_OF_REAL_VALUES = 0.8
_TIME = "2026-03-08T12:00:00Z"

_chance = random.Random(0)
_last_game: dict[str, Any] = {"id": "none", "version": 0, "legal": []}
_last_link = {"secret": "none"}
_known = {"player": os.environ["FUZZ_PLAYER"], "cursor": ""}
_statuses: Counter[int] = Counter()


@schemathesis.hook
def before_call(_context: schemathesis.HookContext, case: schemathesis.Case, **_: object) -> None:
    if case.path.endswith("/sync") and isinstance(case.body, dict):
        case.body = _sync_with(case.body)
        return
    for values in (case.path_parameters, case.body):
        _make_real(values)
    if case.path.endswith("/import") and isinstance(case.body, dict):
        case.body = _export_with(case.body)


@schemathesis.hook
def after_call(_context: schemathesis.HookContext, _case: schemathesis.Case, response: schemathesis.Response) -> None:
    _statuses[response.status_code] += 1
    if response.status_code < 300 and response.content.startswith(b'{"id"') and "version" in response.json():
        _last_game.update(response.json())
    elif response.content.startswith(b'{"player"') and response.json()["player"]:
        _known.update({key: response.json().get(key, "") for key in _known})
    elif response.content.startswith(b'{"secret"'):
        _last_link.update(response.json())


def _mostly(real: dict[str, Any], made_up: object, share: float = _SHARE_OF_REAL_VALUES) -> object:
    if not isinstance(made_up, dict):
        return made_up
    return made_up | {key: value for key, value in real.items() if key in made_up and _chance.random() < share}


def _sync_with(made_up: dict[str, Any]) -> object:
    """A document has so many keys that must fit each other that nearly all are real. Its clocks and steps are not."""

    def game(found: object) -> object:
        deal = {"game": "harp", "rules": {"groups": "king", "redeals": 3}, "number": "617", "layout": None}
        line = {"moves": _chance.choice(["d", "d d", "2-f"]), "cursor": 1, "joined": [], "dead_end": None, "won": None}
        if isinstance(found, dict) and isinstance(found.get("lines"), list):
            found = found | {"lines": [_mostly(line, one, 0.97) for one in found["lines"]]}
        return _mostly(deal | {"id": _chance.choice([_last_game["id"], f"{_chance.randrange(20):020}"])}, found, 0.97)

    if isinstance(made_up.get("games"), list):
        made_up = made_up | {"games": [game(found) for found in made_up["games"]]}
    return _mostly(_known, made_up)


def _export_with(made_up: dict[str, Any]) -> bytes:
    """A game's facts must fit each other, so only a few at a time are made up."""
    line = {"id": _last_game["id"], "game": "harp", "number": "617", "origin": "deal", "joined": [], "help": []}
    line |= dict.fromkeys(("cursor", "version", "move_count", "undos", "elapsed_ms"), 0)
    line |= dict.fromkeys(("fork_of", "outcome", "finished_at")) | dict.fromkeys(("created_at", "visited_at"), _TIME)
    line |= {key: value for key, value in made_up.items() if _chance.random() > _SHARE_OF_REAL_VALUES}
    return f'{{"pasyans_export": 1}}\n{json.dumps(line, default=repr)}'.encode()


def _make_real(values: object) -> None:
    if isinstance(values, list):
        for item in values:
            _make_real(item)
    elif isinstance(values, dict):
        for key, value in values.items():
            if (real := _real_values().get(key)) and _chance.random() < _SHARE_OF_REAL_VALUES:
                values[key] = _chance.choice(real)
            elif key != "meta":
                _make_real(value)


def _real_values() -> dict[str, list[Any]]:
    return {
        "game_id": [_last_game["id"]],
        "secret": [_last_link["secret"]],
        "version": [_last_game["version"]],
        "move": [*_last_game["legal"], " D "],
        "game": ["harp", "fate", "Арфа"],
        "format": [1],
        "rules": [{}],
        "number": [None, "617", "№ 99 999 999 999 999 999 999"],
        "layout": [None],
        "moves": [[], ["d"], "d, D"],
    }


atexit.register(lambda: print(f"{_statuses.total()} requests, by status: {dict(sorted(_statuses.items()))}"))
