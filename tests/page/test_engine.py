"""The page's side of the engine: its queue of questions, its downloads, its sentences and the offer to finish."""

import json
import re

from pasyans import VARIANTS, Harp, hint
from pasyans.site.release import Release
from pasyans.texts import LANGUAGES
from tests.support.games import WINS, positions_of, wins
from tests.support.node import run_js

# `log` has what each worker is sent, and `heard` the replies that reach those who asked.
_WITH_FAKE_WORKERS = """
import { mock } from "node:test";
import { askEngine, engineLoaded, prepareEngine } from "./engine/client.js";
mock.timers.enable({ apis: ["setTimeout"] });
const [log, heard] = [[], []];
let worker;
globalThis.Worker = class {
  constructor() { worker = this; log.push("start"); }
  postMessage({ game, question }) { this.question = question; log.push(question?.name ?? game); }
  terminate() { log.push("end"); }
};
const ask = (name, background, game = "harp") =>
  askEngine(name, { game }, [], (reply) => heard.push([name, ...Object.values(reply)]), background);
const reply = (data, question = worker.question) => worker.onmessage({ data: { id: question?.id, ...data } });
"""
_WITH_A_FINISHER = (
    _WITH_FAKE_WORKERS
    + """
import { Finisher } from "./engine/finisher.js";
import { Game } from "./core/game.js";
const game = new Game(data, { moves: data.moves, cursor: data.cursor });
const session = { game, deadEnd: null };
const failures = [];
const finisher = new Finisher(() => {}, () => failures.push(finisher.failure));
const step = (action) => {
  if (action) game.act(action);
  finisher.follow(session);
  return [finisher.isOffered, Boolean(worker?.question)];
};
const win = () => ({ answer: { verdict: "winnable", moves: data.moves.slice(game.line.cursor) } });
"""
)
WIN = WINS[Harp()]


def is_all_seen(position):
    has_redealt = position.redeals_left < getattr(position.rules, "redeals", 0)
    return not any(column.down for column in position.columns) and (has_redealt or not position.stock)


FIRST_ALL_SEEN = next(ply for ply, position in enumerate(positions_of(WIN)) if is_all_seen(position))


def test_the_player_s_question_goes_first_and_a_cancelled_one_is_not_answered():
    log, heard = run_js(
        _WITH_FAKE_WORKERS
        + """
        ask("finish", true);
        const cancel = ask("review");
        const review = worker.question;
        ask("verdict", true);
        reply({ progress: "half" });
        cancel();
        reply({ answer: "late" }, review);
        reply({ answer: "won" });
        ask("hint");
        reply({ answer: "draw" });
        reply({ answer: "yes" });
        return [log, heard];"""
    )
    assert log == ["start", "finish", "review", "finish", "verdict", "hint", "verdict", "harp"]
    assert heard == [["review", "half"], ["finish", "won"], ["hint", "draw"], ["verdict", "yes"]]


def test_a_worker_ends_for_the_other_game_after_a_failure_and_when_long_idle():
    stages = run_js(
        _WITH_FAKE_WORKERS
        + """
        const stages = [];
        const stage = (act) => { act(); stages.push(log.splice(0).join(" ")); };
        stage(() => { prepareEngine("fate"); prepareEngine("fate"); });
        stage(() => { ask("review"); ask("finish", true); prepareEngine("fate"); });
        stage(() => mock.timers.tick(3_600_000));
        stage(() => reply({ failure: "no_memory" }));
        stage(() => worker.onerror({}));
        await engineLoaded();
        stage(() => { ask("hint"); reply({ answer: "draw" }); mock.timers.tick(60_000); });
        stage(() => mock.timers.tick(3_600_000));
        stage(() => { ask("hint"); worker.onerror({ message: "TypeError" }); });
        return [...stages, heard];"""
    )
    *workers, heard = stages
    assert workers[:5] == ["start fate", "end start review", "", "end start finish", "end"]
    assert workers[5:] == ["start hint harp", "end", "start hint end"]
    assert heard == [["review", "no_memory"], ["finish", "not_loaded"], ["hint", "draw"], ["hint", "stopped"]]


def test_a_download_may_be_slow_but_not_silent():
    outcomes = run_js(
        """
        import { mock } from "node:test";
        import { DownloadError, download } from "./engine/download.js";
        mock.timers.enable({ apis: ["setTimeout"] });
        const withPauses = async (pauses, status) => {
          let stream;
          globalThis.fetch = async (_, { signal }) => {
            signal.onabort = () => stream.error(signal.reason);
            return new Response(new ReadableStream({ start: (made) => void (stream = made) }), { status });
          };
          const outcome = download("file").then((all) => all.byteLength, (e) => e instanceof DownloadError);
          for (const seconds of pauses) {
            stream.enqueue(new Uint8Array(2));
            await new Promise(setImmediate);
            mock.timers.tick(1000 * seconds);
          }
          if (stream.desiredSize !== null) stream.close();
          return String(await outcome);
        };
        return [await withPauses([15, 15, 15], 200), await withPauses([15, 25], 200), await withPauses([], 404)];"""
    )
    assert outcomes == ["6", "true", "true"]


def test_the_page_and_the_command_word_a_hint_alike_in_both_languages():
    records = [record.to_json() for record in WINS.values()]
    found = run_js(
        """
        import { engineOf } from "../../../tests/page/engine.js";
        import { CoachTexts } from "./engine/coach-texts.js";
        import { Game } from "./core/game.js";
        const found = [];
        for (const record of data.records) {
          const game = new Game(record, { moves: record.moves, cursor: 0 });
          for (let ply = record.moves.length; ply >= 0; ply -= 13) {
            const answer = await (await engineOf(record)).hint(game.positionAt(ply));
            const { move, texts, tempting } = new CoachTexts(data.catalogues).hint(answer);
            found.push([move, tempting ? [texts, tempting.texts] : [texts]]);
          }
        }
        return found;""",
        {"records": records, "catalogues": json.loads(Release("site").files["page/engine/hints.json"])},
    )
    hints = [hint(position) for record in WINS.values() for position in positions_of(record)[::-13]]
    for (move, sentences), native in zip(found, hints, strict=True):
        assert move == native.move
        for language in LANGUAGES:
            assert " ".join(spelt(texts[language], language) for texts in sentences) == native.text(language)
    assert len({each.reason for each in hints}) > 10


def spelt(sentence, language):
    """With each marked card as the command prints it."""
    signs = {"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"}
    signs |= {"A": "Т", "J": "В", "Q": "Д", "K": "К"} if language == "ru" else {}
    return re.sub(r"\[(\w\w)\]", lambda card: card[1].translate(str.maketrans(signs)), sentence)


def test_a_finish_is_found_wherever_all_is_seen_on_the_way_to_a_win():
    found = run_js(
        """
        import { finishingLine } from "../../../tests/page/engine.js";
        import { Game } from "./core/game.js";
        const found = data.map(() => []);
        for (const [index, record] of data.entries()) {
          const game = new Game(record, { moves: record.moves, cursor: 0 });
          for (const ply of record.moves.keys()) found[index].push(await finishingLine(game.positionAt(ply)));
        }
        return found;""",
        [WINS[rules].to_json() for rules in VARIANTS],
    )
    offers = []
    for rules, lines in zip(VARIANTS, found, strict=True):
        assert lines[-1], f"{rules} is not offered even at its last move"
        for position, line in zip(positions_of(WINS[rules])[:-1], lines, strict=True):
            assert (line is not None) == is_all_seen(position)
            if line:
                assert wins(position, line)
                offers.append(position)
    assert min(sum(position.rules.game == game for position in offers) for game in ("harp", "fate")) > 50
    assert any(position.stock for position in offers)


def test_a_finish_is_searched_for_once_all_is_seen_and_not_again_along_its_line():
    steps = run_js(
        _WITH_A_FINISHER
        + """
        const steps = [step(), step("redo")];
        reply(win());
        return [...steps, ...[null, "redo", "redo", "undo", "undo", "undo", "redo"].map(step)];""",
        WIN.to_json() | {"cursor": FIRST_ALL_SEEN - 1},
    )
    nothing, searching, offered = [False, False], [False, True], [True, False]
    assert steps == [nothing, searching, *[offered] * 5, nothing, offered]


def test_off_its_line_the_offer_stays_until_the_search_ends_and_a_press_waits_for_it():
    position = positions_of(WIN)[FIRST_ALL_SEEN]
    aside = next(move for move in position.legal() if move != WIN.moves[FIRST_ALL_SEEN])
    steps, used, failures = run_js(
        _WITH_A_FINISHER
        + """
        const [steps, used] = [[], []];
        const press = () => finisher.withLine((line) => used.push(line ?? null));
        step();
        reply(win());
        const outcomes = [{ answer: { verdict: "unknown" } }, { failure: "stopped" }, null, { answer: data.other }];
        for (const outcome of outcomes) {
          steps.push(step(data.aside));
          press();
          if (outcome) reply(outcome);
          steps.push(finisher.isOffered);
          step("undo");
        }
        return [steps, used, failures];""",
        WIN.to_json() | {"cursor": FIRST_ALL_SEEN, "aside": aside, "other": {"verdict": "winnable", "moves": ["d"]}},
    )
    assert (steps[::2], steps[1::2]) == ([[True, True]] * 4, [False, False, True, True])
    assert used == [None, None, ["d"]], "a press is forgotten when the position changes"
    assert failures == ["stopped"]
