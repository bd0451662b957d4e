"""The page's store and sync in Node, against a real server."""

from collections import Counter
from pathlib import Path

from pasyans import Fate
from tests.support.games import WINS
from tests.support.node import run_js

HERE = Path(__file__).parent.as_uri()
WIN = WINS[Fate(suits=1)].to_json()


def cookie_of(client):
    client.set()
    return "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())


def by_id(documents):
    return {document["id"]: document for document in documents if "deleted" not in document}


def test_devices_on_a_bad_network_end_with_the_same_games_and_lose_no_move(host):
    """The weeks run side by side, each with its own players and network."""
    seen, pairs = Counter(), {seed: [host.visitor(), host.visitor()] for seed in range(1, 7)}
    data = [
        {"url": host.url, "cookies": list(map(cookie_of, players)), "win": WIN, "seed": seed, "events": 300}
        for seed, players in pairs.items()
    ]
    weeks = run_js(
        f'import {{ simulateWeek }} from "{HERE}/sync-simulation.js";\nreturn Promise.all(data.map(simulateWeek));',
        data,
    )
    for (seed, players), week in zip(pairs.items(), weeks, strict=True):
        games = {}
        for player, (first, *others) in zip(players, week["ends"], strict=True):
            assert first["state"] == "idle"
            assert all(view == first for view in others), seed
            assert by_id(first["documents"]) == by_id(player.documents()), seed
            dealt = [game for game in first["documents"] if game["origin"] == "deal"]
            assert {week["owners"][game["id"]] for game in dealt} <= {first["player"]}, seed
            games |= by_id(first["documents"])

        gone = week["owners"].keys() - games.keys()
        assert set(week["removed"]) <= gone, seed
        for promise in (promise for promise in week["promises"] if promise["id"] not in week["everRemoved"]):
            game, moves = games[promise["id"]], promise.get("moves", [])
            lines = [line for line in game["lines"] if line["moves"].split()[: len(moves)] == moves]
            assert any(line["won"] or not promise.get("won") for line in lines), (seed, promise)
            assert "help" not in promise or promise["help"] in game["help"], (seed, promise)
        seen += week["seen"] | {"parted": sum(len(game["lines"]) > 1 for game in games.values())}
    assert min(seen[kind] for kind in ("wins", "removals", "clearings", "losses", "parted")) >= 3, seen


def story(host, source, **data):
    """`source` has `network`, `Device`, `win`, and the cookies `anna` and `boris`."""
    cookies = {name: cookie_of(host.visitor()) for name in ("anna", "boris")}
    opening = f"""
        import {{ Device, Network, idle }} from "{HERE}/devices.js";
        const {{ anna, boris, win }} = data;
        const network = new Network(data.url);
        const tabOf = async (cookie) => {{
          const tab = await new Device(network, cookie).openTab();
          await network.drain();
          return tab;
        }};
        const synced = async (...tabs) => {{
          for (const tab of tabs) {{ tab.sync.refresh(); await network.drain(); }}
        }};
        const cut = async () => {{
          await idle();
          while (network.packets.length) await network.lose(network.packets[0]);
        }};
        const account = (route, cookie, body = {{}}) =>
          network.post(`/api/page/account/${{route}}`, JSON.stringify(body), cookie);
        const movesIn = async (tab) => (await tab.documents()).map(({{ lines }}) => lines.map(({{ moves }}) => moves));
    """
    return run_js(opening + source, {"url": host.url, "win": WIN, **cookies, **data})


def test_two_devices_that_part_each_keep_their_own_time(host):
    lines = story(
        host,
        """
        const [desk, phone] = [await tabOf(anna), await tabOf(anna)];
        desk.deal(win).act("d", false, 1000);
        await synced(desk, phone);
        (await phone.open(desk.session.id)).act(data.other, false, 20);
        desk.session.act("d", false, 300);
        await synced(desk, phone, desk);
        return (await desk.documents())[0].lines.map(({ moves, elapsed_ms }) => [moves, elapsed_ms]);
        """,
        other=(other := next(move for move in WINS[Fate(suits=1)].opening.play("d").legal() if move != "d")),
    )
    assert dict(lines) == {"d d": 1300, f"d {other}": 1020}


def test_a_newcomer_whose_first_reply_is_lost_is_one_player_in_all_tabs(host):
    moves = story(
        host,
        """
        const first = await tabOf(null);
        const second = await first.device.openTab();
        await network.drain();
        for (const tab of [first, second]) tab.deal(win).act("d");
        await idle();
        await network.carry(network.packets[0]);
        await network.lose(network.packets.find(({ reply }) => reply));
        await synced(first, second);
        return movesIn(await tabOf(first.device.cookie));
        """,
    )
    assert (moves, host.sql("SELECT count(*) FROM players")) == ([["d"], ["d"]], [(3,)])


def test_unsent_moves_wait_unseen_for_their_player_even_one_who_has_since_joined_another(host):
    seen_by_boris, left, at_last = story(
        host,
        """
        const tab = await tabOf(anna);
        tab.deal(win).act("d");
        await cut();
        tab.device.cookie = boris;
        await synced(tab);
        const seenByBoris = await movesIn(tab);
        const { secret } = (await account("recovery", boris)).reply;
        await account("claim", anna, { secret });
        const later = await tab.device.openTab();
        await network.drain();
        return [seenByBoris, tab.left, await movesIn(await tabOf(boris))];
        """,
    )
    assert (seen_by_boris, left, at_last) == ([], ["other"], [["d"]])


def test_a_deleted_player_s_games_leave_a_browser_that_had_set_them_aside(host):
    rows = story(
        host,
        """
        const tab = await tabOf(anna);
        tab.deal(win).act("d");
        await synced(tab);
        tab.device.cookie = boris;
        await synced(tab);
        const count = () => tab.device.storage("readonly", async (tables) => (await tables.all("games", [])).length);
        const before = await count();
        await account("delete", anna);
        await tab.device.openTab();
        await network.drain();
        tab.session.act("d");
        await synced(tab);
        return [before, await count()];
        """,
    )
    assert (rows, host.sql("SELECT count(*) FROM games")) == ([1, 0], [(0,)])


def test_a_long_history_goes_up_and_comes_down_in_pieces_with_its_progress(host):
    sizes, progress, count = story(
        host,
        """
        const desk = await tabOf(anna);
        for (let game = 0; game < 450; game++) desk.deal(win);
        const sizes = [];
        for (await idle(); network.packets.length; await network.carry(network.packets[0]))
          if (!network.packets[0].reply) sizes.push(JSON.parse(network.packets[0].body).games.length);
        const phone = await new Device(network, anna).openTab();
        const progress = new Set();
        phone.sync.addEventListener("change", () => progress.add(JSON.stringify(phone.sync.download)));
        await network.drain();
        return [sizes, [...progress].map((text) => JSON.parse(text)), (await phone.documents()).length];
        """,
    )
    assert (sizes, count) == ([100, 100, 100, 100, 50], 450)
    assert [step for step in progress if step] == [{"done": 200, "total": 450}, {"done": 400, "total": 450}]


def test_a_device_whose_clock_is_behind_still_puts_its_game_after_those_it_has_seen(host):
    results = story(
        host,
        """
        import { resultsOf } from "./history/results.js";
        const [desk, phone] = [await tabOf(anna), await tabOf(anna)];
        phone.device.clock = 0;
        desk.deal(win).act("d");
        await synced(desk, phone);
        phone.deal(win).act("d");
        await synced(phone, desk);
        return resultsOf(await desk.store.summaries()).map(({ id, result }) => [id === phone.session.id, result]);
        """,
    )
    assert results == [[False, "given_up"], [True, "under_way"]]


def test_a_reply_that_comes_after_the_storage_was_cleared_skips_no_game(host):
    moves = story(
        host,
        """
        const tab = await tabOf(anna);
        tab.deal(win).act("d");
        await synced(tab);
        tab.deal(win).act("d");
        await idle();
        await network.carry(network.packets[0]);
        tab.device.clear();
        await synced(tab);
        return movesIn(await tab.device.openTab());
        """,
    )
    assert moves == [["d"], ["d"]]


def test_after_one_move_by_a_clock_that_is_years_fast_offline_games_still_come_in_their_true_order(host):
    results = story(
        host,
        """
        import { resultsOf } from "./history/results.js";
        const [fast, desk, phone] = [await tabOf(anna), await tabOf(anna), await tabOf(anna)];
        fast.device.clock += 1e11;
        fast.deal(win).act("d");
        await synced(fast, desk, phone);
        for (const { device } of [desk, phone]) device.clock += 60_000;
        phone.deal(win);
        for (const action of ["d", ...Array(20).fill(["undo", "redo"]).flat()]) phone.session.act(action);
        await cut();
        desk.device.clock += 60_000;
        desk.deal(win).act("d");
        await synced(desk, phone, desk);
        return resultsOf(await desk.store.summaries()).map(({ id, result }) => [id === desk.session.id, result]);
        """,
    )
    assert results == [[False, "given_up"], [False, "given_up"], [True, "under_way"]]


def test_a_reply_that_is_an_hour_late_does_not_put_a_right_clock_back(host):
    behind = story(
        host,
        """
        const phone = await tabOf(anna);
        const { device, sync, store } = phone;
        sync.run();
        await idle();
        await device.network.carry(device.network.packets[0]);
        const before = store.stamp().order;
        device.clock += 3_600_000;
        await device.network.drain();
        return before + 3_600_000 - store.stamp().order;
        """,
    )
    assert abs(behind) < 100
