"""Winnable, graded, daily and spare deals, for our own page alone."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from fastapi import APIRouter
from pydantic import Field, SkipValidation

from pasyans.coach.deals.catalogue import freshest, winnable
from pasyans.coach.deals.daily import daily_numbers, deal_of, last_day_of, parse_day
from pasyans.rules.games import parse_rules
from pasyans.rules.history import History
from pasyans.rules.reading import read_json
from pasyans.rules.record import Record
from pasyans.server.bodies import Body, Content, parse
from pasyans.server.player import Mine
from pasyans.server.replies import GameReply, game_reply
from pasyans.store.deals import attempts, numbers_met

router = APIRouter()

_SPARES = 5


class WinnableBody(Body):
    game: SkipValidation[str]
    rules: SkipValidation[dict[str, Any]] = Field(default_factory=dict)
    grade: str | None = None


class DayBody(Body):
    day: str


@dataclass(frozen=True, slots=True)
class PlayedDay:
    day: date
    won_at: datetime | None  # The first win. Only the page knows on which of the player's days that fell.


@router.post("/winnable", status_code=201)
def deal_winnable(games: Mine, content: Content) -> GameReply:
    body = parse(WinnableBody, content)
    rules = parse_rules(body.game, body.rules)
    number = freshest(winnable(rules, body.grade), numbers_met(games.database, games.player_id, rules))
    return game_reply(games.create(History.replay(Record.deal(rules, number)), "deal", body.request_id, any_deal=True))


@router.get("/spares/{game}")
def get_spare_deals(games: Mine, game: str, rules: str = "{}", pick: str = "any") -> list[dict[str, Any]]:
    """With their cards, for the page to deal when it has no connection. Nothing is stored until it does."""
    chosen = parse_rules(game, read_json(rules.encode()))
    if pick == "any":
        deals = [Record.deal(chosen) for _ in range(_SPARES)]
    else:
        listed = set(winnable(chosen, None if pick == "winnable" else pick))
        met = numbers_met(games.database, games.player_id, chosen)
        deals = []
        for _ in range(_SPARES):
            listed.remove(number := freshest(listed, met))
            deals.append(Record.deal(chosen, number))
    return [
        {key: record[key] for key in ("game", "rules", "number", "layout")} for record in map(Record.to_json, deals)
    ]


@router.post("/daily/{game}")
def resume_or_deal_daily(games: Mine, game: str, content: Content) -> GameReply:
    rules = parse_rules(game, {})
    number = deal_of(rules, parse_day(parse(DayBody, content).day))
    return game_reply(games.resume_or_create(History.replay(Record.deal(rules, number))))


@router.get("/daily/{game}")
def get_played_days(games: Mine, game: str) -> list[PlayedDay]:
    """The list goes round, so a game counts for the last day with its deal that had begun anywhere by then."""
    rules = parse_rules(game, {})
    listed = set(daily_numbers(rules))
    won_at: dict[date, datetime | None] = {}
    for number, won, played_at in attempts(games.database, games.player_id, rules):
        if number in listed:
            day = last_day_of(rules, number, by=played_at.date() + timedelta(days=1))
            won_at[day] = won_at.get(day) or (played_at if won else None)
    return [PlayedDay(day, time) for day, time in sorted(won_at.items())]
