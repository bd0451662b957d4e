"""The coach is fair, never goes in a circle, and says only what is true."""

import random
import re
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasyans import VARIANTS, Column, Fate, Harp, PasyansError, deal, hint
from pasyans.coach import follow
from pasyans.core.cards import RANK, RANKS, SUIT_SIGNS, SUITS
from pasyans.core.notation import parse_move
from pasyans.deal_lists import winnable
from pasyans.texts import LANGUAGES, text
from tests.support.games import WINS, positions_of, table, variant_name, wander
from tuning.self_play import SelfPlayer

every_variant = pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
both_games = pytest.mark.parametrize("rules", [Harp(), Fate()], ids=variant_name)


def knows_the_stock(position):
    return position.rules.game == "harp" and position.redeals_left < position.rules.redeals


def with_unseen_cards_shuffled(position, seed):
    stock = () if knows_the_stock(position) else position.stock
    unseen = [*stock, *(card for down, _ in position.columns for card in down)]
    random.Random(seed).shuffle(unseen)
    cards = iter(unseen)
    columns = tuple(Column(tuple(islice(cards, len(down))), up) for down, up in position.columns)
    return replace(position, columns=columns, stock=tuple(cards) or position.stock)


@given(rules=st.sampled_from(VARIANTS), seed=st.integers(0, 999), length=st.integers(0, 40), shuffle=st.integers())
def test_shuffling_the_unseen_cards_never_changes_the_hint(rules, seed, length, shuffle):
    position = wander(rules, seed, length).position
    assert hint(with_unseen_cards_shuffled(position, shuffle)) == hint(position)


@pytest.mark.parametrize("rules", [Harp(), Harp(groups="any", redeals=0), Fate(), Fate(suits=2)], ids=variant_name)
def test_the_players_who_grade_deals_ignore_the_unseen_cards_that_they_are_given(rules):
    player = SelfPlayer(rules.game)
    params = player.params._replace(budget=200, max_positions=3000)
    for seed, position in enumerate(positions_of(WINS[rules])[:-1:3]):
        shuffled = with_unseen_cards_shuffled(position, seed)
        assert player.play(shuffled, params, plans=1)[2] == player.play(position, params, plans=1)[2]


def test_the_order_of_a_stock_that_has_been_seen_does_count():
    later = [position for position in positions_of(WINS[Harp()]) if knows_the_stock(position)][:20]
    assert any(hint(replace(position, stock=position.stock[::-1])) != hint(position) for position in later)


def seen_cards(position):
    stock = position.stock if knows_the_stock(position) else ()
    return {*stock, *position.waste, *(card for _, up in position.columns for card in up)}


def cards_named(advice, language):
    ranks = dict(zip(text(language, "hint.ranks").split(), RANKS, strict=True))
    found = re.findall(rf"(\w+)([{SUIT_SIGNS}])", advice.text(language))
    return [ranks[rank] + SUITS[SUIT_SIGNS.index(sign)] for rank, sign in found]


def check_the_sentence(advice, before, after):
    named = cards_named(advice, "en")
    columns = [int(number) - 1 for number in re.findall(r"column (\d)", advice.text())]
    assert named == cards_named(advice, "ru")
    assert set(named) <= seen_cards(before) or "whole suit" in advice.text()
    assert all(re.fullmatch(r"[^.{}]{15,130}\.", advice.text(language)) for language in LANGUAGES)
    move = parse_move(advice.move)
    match advice.reason:
        case "turns_up":
            assert len(after.columns[columns[0]].down) < len(before.columns[columns[0]].down)
        case "empties":
            assert (bool(before.columns[columns[0]].up), after.columns[columns[0]].up) == (True, ())
        case "fills_gap":
            assert ("d" in before.legal(), before.columns[columns[0]].up, move.target) == (False, (), columns[0])
        case "joins_suit":
            card, host = named
            assert (card[1], RANK[card] + 1, host) == (host[1], RANK[host], before.columns[move.target].up[-1])
        case "home" | "safe_home":
            assert (after.home - before.home, named[0] in after.foundations) == (1, True)
        case "collects":
            assert (after.home - before.home, after.foundations[-1]) == (13, named[0])
        case "wins":
            assert after.status == "won"
        case "from_waste":
            assert (before.waste[-1], after.columns[columns[0]].up[-1]) == (named[0], named[0])
        case "uncovers":
            assert after.columns[move.source].up[-1] == named[1]
        case "shifts":
            assert (after.columns[move.source].up, before.columns[move.target].up) == ((), ())
        case "draw" | "deal":
            assert (advice.move, "No card can be moved" in advice.text()) == ("d", before.legal() == ["d"])
        case "draw_to" | "redeal":
            assert (advice.move, named[0] in before.stock + before.waste) == ("dr"[advice.reason == "redeal"], True)
        case _:
            assert (advice.reason, ", so that " in advice.text()) == ("prepares", True)


def follow_and_check(position):
    """Returns the last hint."""
    met = {position}
    for advice, after in follow(position):
        if advice.move:
            assert after not in met
            check_the_sentence(advice, position, after)
            met.add(position := after)
    assert (advice.reason == "won") == (position.status == "won")
    assert advice.reason in ("won", "no_moves", "no_pass_helps", "nothing_helps")
    return advice


@pytest.fixture
def hasty(monkeypatch):
    """A coach that looks at few positions is quick, and changes its mind the more often.

    It also gives up sooner on proving a game dead, which only makes it play on: to the same moves, and then some more.
    """
    monkeypatch.setattr("pasyans.core.position.is_stuck", lambda at: bool(at.rules.stuck_within(at, 50)))
    players = {game: SelfPlayer(game) for game in ("harp", "fate")}
    for player in players.values():
        player.set_params(player.params._replace(budget=400))
    monkeypatch.setattr("pasyans.coach.coach_of", lambda game: players[game].engine)


@both_games
@pytest.mark.parametrize("first", [1, 11])
def test_hints_alone_never_repeat_a_position_and_end_in_a_win_or_a_plain_statement(rules, first, hasty):
    endings = [follow_and_check(deal(rules, number)).reason for number in range(first, first + 10)]
    assert "won" in endings


@every_variant
def test_every_variant_is_followed_to_its_end(rules, hasty):
    positions = positions_of(WINS[rules])
    follow_and_check(positions[len(positions) // 3])


@both_games
def test_the_coach_at_its_full_strength_wins_an_easy_deal(rules):
    assert any(follow_and_check(deal(rules, number)).reason == "won" for number in winnable(rules, "easy")[:3])


def first_where(rules, is_wanted):
    """The first position of this kind, in seeded games of random moves."""
    games = (wander(rules, seed, 250) for seed in range(0, 400, 2))
    return next(position for game in games for position in positions_of(game.record) if is_wanted(position))


@pytest.mark.parametrize(
    ("rules", "move", "reason"), [(Harp(), "d", "draw"), (Fate(), "d", "deal"), (Harp(), "r", "redeal")]
)
def test_when_only_the_stock_helps_the_hint_says_so(rules, move, reason):
    advice = hint(first_where(rules, lambda position: position.legal() == [move] and hint(position).move))
    assert (advice.move, advice.reason) == (move, reason)


def test_a_won_game_and_a_dead_one_get_no_move():
    assert hint(positions_of(WINS[Fate()])[-1]).to_json() == {"move": None, "reason": "won", "text": "The game is won."}
    assert hint(first_where(Fate(), lambda position: position.status == "lost")).reason == "no_moves"
    assert hint(first_where(Fate(), lambda position: position.legal() and position.stuck)).reason == "nothing_helps"


def test_a_position_that_no_game_can_reach_is_refused():
    with pytest.raises(PasyansError) as refusal:
        hint(table(Harp(), "8D", "7C", stock="AS"))
    assert refusal.value.reason == "bad_position"
