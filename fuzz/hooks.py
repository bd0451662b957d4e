"""Puts real ids, versions and moves into most of what schemathesis makes up, so that it gets past the first refusal."""

import atexit
import json
import random
import secrets
from collections import Counter
from typing import Any

import schemathesis

_SHARE_OF_REAL_VALUES = 0.8
_TIME = "2026-03-08T12:00:00Z"

_chance = random.Random(0)
_last_game: dict[str, Any] = {"id": "none", "version": 0, "legal": [], "game": "harp", "number": "1"}
_last_link = {"secret": "none"}
_statuses: Counter[int] = Counter()


@schemathesis.hook
def before_call(_context: schemathesis.HookContext, case: schemathesis.Case, **_: object) -> None:
    for values in (case.path_parameters, case.query, case.body):
        _make_real(values, case.path)
    if case.path.endswith("/import") and isinstance(case.body, dict):
        case.body = _export_with(case.body)


@schemathesis.hook
def after_call(_context: schemathesis.HookContext, _case: schemathesis.Case, response: schemathesis.Response) -> None:
    _statuses[response.status_code] += 1
    if response.status_code < 300 and response.content.startswith(b'{"id"'):
        _last_game.update(response.json())
    elif response.content.startswith(b'{"secret"'):
        _last_link.update(response.json())


def _export_with(made_up: dict[str, Any]) -> bytes:
    """A game's facts must fit each other, so only a few at a time are made up."""
    line = {"id": _last_game["id"], "game": "harp", "number": "617", "origin": "deal", "joined": [], "help": []}
    line |= dict.fromkeys(("cursor", "version", "move_count", "undos", "elapsed_ms"), 0)
    line |= dict.fromkeys(("fork_of", "outcome", "finished_at")) | dict.fromkeys(("created_at", "visited_at"), _TIME)
    line |= {key: value for key, value in made_up.items() if _chance.random() > _SHARE_OF_REAL_VALUES}
    return f'{{"pasyans_export": 1}}\n{json.dumps(line, default=repr)}'.encode()


def _make_real(values: object, path: str) -> None:
    if isinstance(values, list):
        for item in values:
            _make_real(item, path)
    elif isinstance(values, dict):
        for key, value in values.items():
            if (real := _real_values(value, path).get(key)) and _chance.random() < _SHARE_OF_REAL_VALUES:
                values[key] = _chance.choice(real)
            elif key != "meta":
                _make_real(value, path)


def _real_values(made_up: object, path: str) -> dict[str, list[Any]]:
    """Some keep what was made up, after a start that is valid."""
    game = _last_game
    return {
        "game_id": [game["id"]],
        "new_id": [secrets.token_hex(10), game["id"]],
        "secret": [_last_link["secret"]],
        "parent": [game["id"]],
        "version": [game["version"]],
        "move": [*game["legal"], " D "],
        "action": [*game["legal"], "undo", "redo"],
        "game": [game["id"]] if "advice" in path else ["harp", "fate", "Арфа"],
        "format": [1],
        "rules": ["{}", '{"redeals": 1}'] if isinstance(made_up, str) else [{}],
        "number": [None, "617", "№ 99 999 999 999 999 999 999"],
        "layout": [None],
        "moves": [[], ["d"], "d, D"],
        "record": [{"game": game["game"], "number": game["number"], "moves": "d d", "meta": made_up}],
        "cursor": [None, 1],
        "grade": [None, "easy"],
        "pick": ["any", "winnable", "hard"],
        "day": ["0001-01-01", "2026-03-08", "9999-12-31"],
        "imported": ["true", "false"],
        "edges": [_TIME, f"0001-01-01T00:00:00Z,{_TIME},9999-12-31T23:59:59Z"],
        "before": [f"{_TIME},{made_up}", f"{_TIME},\0"],  # Schemathesis seldom sends the NUL that PostgreSQL refuses.
    }


atexit.register(lambda: print(f"{_statuses.total()} requests, by status: {dict(sorted(_statuses.items()))}"))
