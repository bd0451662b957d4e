"""A site reads and writes files in the page. The server, given the same files, must agree with it."""

import json
import secrets
from base64 import b64encode
from contextlib import closing

from pasyans import Fate, Harp, Record
from pasyans.formats.document import MAX_LINES
from pasyans.store.games import Games
from pasyans.store.opening import open_database
from pasyans.store.writes import Copy
from tests.server.test_export import (
    FIRST,
    RELEASED,
    UNDER_WAY,
    export,
    games_in,
    lines_of,
    live_a_little,
    refusals,
    send,
)
from tests.support.games import DATA, WINS, jsonl, stuck_fate
from tests.support.node import run_js
from tests.support.past import HOUR, document, line, long_history

_FILES = """const files = data.map((content) => new Blob([Buffer.from(content, "base64")]));"""
_IMPORT = (
    _FILES
    + """
import { upload } from "./dialogs/account/upload.js";
import { writeExport } from "./formats/export.js";
import { importPiece } from "./formats/import.js";
import { Database, inMemory } from "./history/database.js";
import { GameStore } from "./history/game-store.js";
import { changeSetting, isSetting, unsentSettings } from "./sync/settings.js";
const store = new GameStore(new Database(inMemory()), { postMessage() {} });
await store.open();
const settings = { isKnown: isSetting, chosen: unsentSettings, change: changeSetting };
const reports = [];
for (const file of files) reports.push(await upload(file, (lines) => importPiece(store, settings, lines), () => {}));
return [reports, await (await writeExport(store, unsentSettings(), "0.1.0")).file.text()];
"""
)
_EXPORT = """
import { writeExport } from "./formats/export.js";
import { Database, inMemory } from "./history/database.js";
import { GameStore } from "./history/game-store.js";
const store = new GameStore(new Database(inMemory()), { postMessage() {} });
await store.open();
for (const game of data) await store.update("server", (profiles) => profiles.confirm(profiles.current.id, game));
return (await writeExport(store, {}, "0.1.0")).file.text();
"""
_OPEN = (
    _FILES
    + """
import { readRecord } from "./formats/record.js";
return Promise.all(files.map((file) => readRecord(file).catch((error) => error.problem ?? Promise.reject(error))));
"""
)
EXPORTS = [lines_of(DATA / folder / "export.jsonl") for folder in ("release-0.1", "hosting-export", "export-2")]


def on_a_site(program, files):
    return run_js(program, [b64encode(file if isinstance(file, bytes) else file.encode()).decode() for file in files])


def resaved(*values):
    """As editors, formatters and PowerShell leave a file."""
    plain = "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)
    pretty = "\n".join(json.dumps(value, indent=2, sort_keys=True) for value in values)
    return [
        plain.rstrip().encode("utf-8-sig"),
        plain.replace("\n", "\r\n\r\n").encode("utf-16"),
        plain.replace("\n", "\r"),
        ("\ufeff" + pretty.replace("\n", "\r\n")).encode("utf-16-be"),
        "".join(json.dumps(value, indent=0) for value in values),
        json.dumps(values),
        json.dumps(values, indent="\t"),
    ]


def by_id(lines):
    return {found.get("id") or next(iter(found)): found for found in lines[1:]}


def expect_as_on_the_server(server, *files):
    """The same report of each import, and the same export after them all."""

    def facts(report):
        refused = [found["line"] for found in report["refused"]]
        return report | {"refused": refused, "stop": report.get("stop")}

    reports, text = on_a_site(_IMPORT, [jsonl(*lines) for lines in files])
    assert list(map(facts, reports)) == [facts(send(server, *lines)) for lines in files]
    assert text.isascii()
    assert by_id([json.loads(found) for found in text.splitlines()]) == by_id(export(server))
    return reports


def test_exports_of_every_release_open_and_a_second_import_changes_nothing(server):
    renamed = [FIRST, *(game | {"id": secrets.token_hex(10)} for game in games_in(RELEASED))]
    reports = expect_as_on_the_server(server, *EXPORTS, *EXPORTS, renamed)
    assert [set(report["games"]) for report in reports] == [{"added"}] * 3 + [{"skipped"}] * 4


def test_every_kind_of_game_comes_from_a_server_and_goes_back(server):
    live_a_little(server)
    server.send(*long_history(12))
    server.post("/api/games", **stuck_fate())
    lines = export(server)
    expect_as_on_the_server(server.emptied(), lines)
    _, text = on_a_site(_IMPORT, [jsonl(*lines)])
    assert send(server.emptied(), text)["refused"] == []
    assert by_id(export(server)) == by_id(lines)


def test_copies_update_fork_and_remove(server):
    def old(moves, version):
        made = {"moves": moves.split(), "cursor": len(moves.split()), "move_count": len(moves.split())}
        return UNDER_WAY | made | {"version": version, "joined": [], "undos": 0}

    game = document(Harp(), 617, line(HOUR, steps={"a": 1}))
    later, other = line(2 * HOUR, "d d", steps={"a": 2}), line(3 * HOUR, "2-f")
    copies = [old("d", 1), old("d d d", 3), old("d", 1), old("d d", 7)]
    copies += [{"document": game | {"lines": lines}} for lines in (game["lines"], [later], game["lines"], [other])]
    copies += [{"id": game["id"], "deleted": True}] * 2 + [{"document": game, "meta": 1}]
    reports = expect_as_on_the_server(server, *([FIRST, copy] for copy in copies))
    assert {placing for report in reports for placing in report["games"]} == {
        *("added", "updated", "skipped", "forked", "removed")
    }


def test_a_bad_line_is_refused_as_by_the_server_and_spoils_no_other(server):
    bare = next(game for game in games_in(EXPORTS[2]) if "number" not in game)
    won = next(game for game in games_in(EXPORTS[2]) if game["outcome"] == "won")["document"]
    wrong = [None, -1, 1.5, 10**16, "x", "", True, [7], {"x": None}]

    def spoilt(value):
        """With one value wrong, at any depth."""
        yield from wrong
        if isinstance(value, dict):
            for key in sorted(value.keys() - {"layout", "rules"}):
                yield from (value | {key: inner} for inner in spoilt(value[key]))
        elif isinstance(value, list) and value:
            yield from ([inner, *value[1:]] for inner in spoilt(value[0]))

    layout = bare["layout"]
    stock = layout["stock"]
    layouts = [layout | {"stock": stock[1:]}, layout | {"stock": stock[:1] * len(stock)}, {"stock": stock}]
    lines = [{"document": game} for game in spoilt(won)]
    lines += [{"document": {key: won[key] for key in won if key != missing}} for missing in won]
    lines += [{"document": bare["document"] | {"layout": cards}} for cards in layouts]
    lines += [{"document": won | {"rules": rules}} for rules in ({}, won["rules"] | {"suits": 3}, {"groups": "any"})]
    lines += [{"document": won | {"lines": [line(HOUR) for _ in range(MAX_LINES + 1)]}}]
    lines += [UNDER_WAY | {key: value} for key in ("cursor", "outcome", "created_at", "help", "id") for value in wrong]
    lines += [UNDER_WAY | facts for facts in ({"moves": ["d", "d", "r"]}, {"number": "2"}, {"origin": "fork"})]
    lines += [bare | {"moves": []}, bare | {"owner": 1}, bare, {"document": won | {"id": bare["id"]}}]
    lines += [{"damaged": "x"}, {"settings": {"felt": "pink", "timer": False, "constructor": 1}}, {}]
    pieces = [[FIRST, *lines[start : start + 40]] for start in range(0, len(lines), 40)]
    reports = expect_as_on_the_server(server, *pieces)
    assert sum(len(report["refused"]) for report in reports) > 200


def test_an_export_opens_however_it_was_saved_again():
    lines = [*EXPORTS[2][:2], *games_in(EXPORTS[2]), UNDER_WAY | {"meta": {"}{": 'ё\\"]'}}, {"end": {"lines": 7}}]
    reports, _ = on_a_site(_IMPORT, resaved(*lines))
    assert [(sum(found["games"].values()), found["refused"], found["expected"]) for found in reports] == [
        (6, [], 7)
    ] * 7


def test_a_damaged_file_gives_what_it_can_and_says_where():
    first, _, *games, _ = (json.dumps(found) for found in RELEASED)
    damaged = "\n".join([first, games[0][:70], games[1], "Sent from my phone", games[2][:-1], games[3], games[4][:9]])
    newer = jsonl(FIRST | {"pasyans_export": 3}, UNDER_WAY)
    (report, refusal), _ = on_a_site(_IMPORT, [damaged, newer])
    assert [(found["line"], found["error"]["cause"]) for found in report["refused"]] == [
        (number, "line_unreadable") for number in (2, 4, 5, 7)
    ]
    assert (report["games"], report["expected"]) == ({"added": 2}, None)
    assert (refusal["games"], refusal["stop"]["cause"]) == ({}, "export_newer")


def test_meta_keeps_its_long_numbers_and_the_limits_of_a_server():
    meta = {"seed": 2**70 + 1, "meta": "ё 😀"}
    deep = json.loads("[" * 32 + "]" * 32)
    games = [UNDER_WAY | {"meta": value} for value in (deep, "x" * 4 * 10**6, meta, "later")]
    (report,), text = on_a_site(_IMPORT, [resaved(FIRST, *games)[0]])
    assert [found["error"]["cause"] for found in report["refused"]] == ["too_deep", "meta_too_large"]
    assert json.loads(text.splitlines()[2])["meta"] == meta


def test_records_of_every_release_open_however_they_were_saved_again():
    records = [*lines_of(DATA / "release-0.1" / "records.jsonl"), WINS[Harp()].to_json() | {"status": "won"}]
    for record in records:
        wanted = {"number": None} | Record.from_json(record).to_json()
        opened = on_a_site(_OPEN, [*resaved(record), *resaved(record, records[0])])
        assert [found["count"] for found in opened] == [1] * 7 + [2] * 7
        assert len({found["id"] for found in opened}) == 1
        for found in opened:
            assert found["record"] == {key: wanted[key] for key in ("game", "rules", "number", "layout", "moves")}
            assert json.loads(found.get("meta", "null")) == record.get("meta")


def test_any_other_file_is_refused_with_its_cause():
    fate = Record.deal(Fate(), 1).to_json()
    records = [
        (fate | {"game": "Перст судьбы"}, "other_form"),
        (fate | {"moves": "d d"}, "other_form"),
        (fate | {"moves": ["D"]}, "other_form"),
        (fate | {"moves": ["d", "r"]}, "no_redeal"),
        (fate | {"moves": ["d"] * 20_001}, "too_many_moves"),
        (fate | {"number": "2"}, "layout_is_another_deal"),
        (fate | {"rules": {"suits": 3}}, "option_value"),
        (fate | {"format": "1"}, "other_form"),
        (fate | {"format": 2}, "unknown_format"),
        (fate | {"mvoes": []}, "unknown_key"),
        (fate | {"meta": "x" * 100_000}, "meta_too_large"),
        ({"game": "fate"}, "no_deal"),
        (UNDER_WAY, "not_an_export"),
    ]
    files = [(json.dumps(record), cause) for record, cause in records]
    files += [
        ("", "no_records"),
        (b"\x89PNG\r\n\x1a\n\0{", "foreign_file"),
        (json.dumps(fate)[:-9], "record_unreadable"),
    ]
    assert [found.get("cause") for found in on_a_site(_OPEN, [file for file, _ in files])] == [
        cause for _, cause in files
    ]


def test_a_game_whose_plugin_is_gone_is_kept_and_holds_up_no_other(server):
    orphan, other, new = (document(Harp(), 1, line(HOUR)) for _ in range(3))
    orphan["game"] = "gone"
    with closing(open_database(server.folder / "pasyans.sqlite3", is_ready=True)) as database:
        Games(database, server.player_id).merge([Copy(orphan)])
    assert [found["error"]["cause"] for found in server.sync(games=[orphan, other])["refused"]] == ["unknown_game"]
    report = send(server, FIRST, {"document": orphan}, {"document": new})
    assert (report["games"], refusals(report)) == ({"added": 1}, [(2, "unknown_game", None)])
    assert server.documents() == [new, other, orphan]

    on_the_site = [json.loads(text) for text in run_js(_EXPORT, [orphan, other, new]).splitlines()]
    for lines in (export(server), on_the_site):
        assert [found.get("document") for found in lines[2:-1]].count(orphan) == 1
        assert lines[-1]["end"] == {"lines": 4, "games": 3, "damaged": 0}
