"""Whose games a request may reach."""

from typing import Annotated

from fastapi import Depends, Request

from pasyans.store.games import Games


async def _players_games(request: Request) -> Games:
    games: Games = request.app.state.games
    return games


Mine = Annotated[Games, Depends(_players_games)]
