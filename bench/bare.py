"""The yardstick for `serve`: a FastAPI route that commits one row, as durably, and does nothing else."""

import gc
import os
import socket
import sqlite3
import sys
import threading
from contextlib import nullcontext

import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

_rows = sa.Table("bare", sa.MetaData(), sa.Column("id", sa.Text, primary_key=True), sa.Column("move", sa.Text))


class _Move(BaseModel):
    request_id: str
    move: str


def _be_durable(connection: sqlite3.Connection, _entry: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")


def _url_of(database: str) -> str:
    return database.replace("postgresql:", "postgresql+psycopg:")


def create_table(database: str) -> None:
    _rows.create(sa.create_engine(_url_of(database), poolclass=sa.NullPool))


def create_app() -> FastAPI:
    url = _url_of(os.environ["BARE_DATABASE"])
    # Both choices are to its advantage: one statement needs no BEGIN, and threads that queue never sleep on SQLite.
    engine, turn = sa.create_engine(url, isolation_level="AUTOCOMMIT", pool_size=40), nullcontext()
    if url.startswith("sqlite"):
        sa.event.listen(engine, "connect", _be_durable)
        turn = threading.Lock()
    app, insert = FastAPI(), _rows.insert()

    @app.post("/api/games/{game_id}/moves")
    def commit(game_id: str, body: _Move) -> dict[str, str]:
        with turn, engine.connect() as connection:
            connection.execute(insert, {"id": body.request_id, "move": body.move})
        return {"id": game_id}

    return app


if __name__ == "__main__":
    config = uvicorn.Config(create_app(), log_level="warning", timeout_keep_alive=30)
    gc.freeze()
    uvicorn.Server(config).run([socket.socket(fileno=int(sys.argv[1]))])
