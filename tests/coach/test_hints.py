"""The coach is fair, never goes in a circle, and says only what is true."""

import re
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pasyans import VARIANTS, Fate, Harp, PasyansError, deal, hint
from pasyans.coach import follow
from pasyans.core.cards import RANKS, SUIT_SIGNS, SUITS, follows_in_suit
from pasyans.core.history import positions_along
from pasyans.core.notation import parse_move
from pasyans.deal_lists import winnable
from pasyans.texts import LANGUAGES, text
from tests.coach.drawbacks import check_drawback, moved_card
from tests.support.games import WINS, positions_of, table, variant_name, wander
from tests.support.unseen import knows_the_stock, with_unseen_cards_shuffled
from tuning.self_play import SelfPlayer

every_variant = pytest.mark.parametrize("rules", VARIANTS, ids=variant_name)
both_games = pytest.mark.parametrize("rules", [Harp(), Fate()], ids=variant_name)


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
        assert player.play(shuffled, params, plans=1)[1] == player.play(position, params, plans=1)[1]


def test_the_order_of_a_stock_that_has_been_seen_does_count():
    later = [position for position in positions_of(WINS[Harp()]) if knows_the_stock(position)][:20]
    assert any(hint(replace(position, stock=position.stock[::-1])) != hint(position) for position in later)


def seen_cards(position):
    stock = position.stock if knows_the_stock(position) else ()
    return {*stock, *position.waste, *(card for _, up in position.columns for card in up)}


def cards_named(words, language="en"):
    ranks = dict(zip(text(language, "hint.ranks").split(), RANKS, strict=True))
    return [ranks[rank] + SUITS[SUIT_SIGNS.index(sign)] for rank, sign in re.findall(rf"(\w+)([{SUIT_SIGNS}])", words)]


def check_the_words(advice, before):
    named = cards_named(advice.text())
    assert named == cards_named(advice.text("ru"), "ru")
    assert set(named) <= seen_cards(before) or "whole suit" in advice.text()
    assert re.match(r"(Put|Move|Send|Take|Draw|Deal|Redeal|Turn) ", advice.text())
    assert re.match(r"[А-Я][а-я]+(ите|ьте|йте) ", advice.text("ru"))
    sentences = 1 + bool(advice.tempting)
    assert all(re.fullmatch(rf"([^.{{}}]{{15,160}}\.){{{sentences}}}", advice.text(language)) for language in LANGUAGES)


def has_done(goal, before, move, after):
    """Whether a move did what a clause says, by the plain rules."""
    key, card, other, column = goal
    source, target, _ = parse_move(move)
    was, now = (each.columns[min(column, len(each.columns) - 1)] for each in (before, after))  # Or it names none.
    match key.removeprefix("so."):
        case "turns_up":
            return len(now.down) < len(was.down)
        case "empties":
            return bool(was.up) and not now.up and (target < 0 or bool(before.columns[target].up))
        case "fills_gap":
            return "d" not in before.legal() and not was.up and target == column
        case "joins_suit":
            return follows_in_suit(other, card) and target >= 0 and (other, card) in pairwise(after.columns[target].up)
        case "home" | "safe_home" | "fits.home":
            return move not in "dr" and after.home - before.home == 1 and card in ("", moved_card(before, move))
        case "collects":
            return (after.home - before.home, after.foundations[-1:]) == (13, (card,))
        case "wins":
            return after.status == "won"
        case "from_waste":
            return move[0] == "w" and target >= 0 and card in ("", before.waste[-1])
        case "fits.host" | "fits.gap":
            return move == f"w-{column + 1}" and was.up[-1:] == ((other,) if other else ())
        case "moves":
            return target == column and moved_card(before, move) == card
        case "uncovers":
            return source >= 0 and after.columns[source].up[-1:] == (card,)
        case "shifts":
            return (after.columns[source].up, before.columns[target].up, len(before.stock)) == ((), (), 3)
        case _:
            return move in "dr" and (key == "stock.only") == (before.legal() == [move])


def check_the_reason(advice, before):
    (action, goal), positions = advice.sentence, positions_along(before, advice.plan)
    done = [has_done(goal, *step) for step in zip(positions, advice.plan, positions[1:], strict=False)]
    if advice.reason == "prepares":
        assert any(done[1:])
        if goal.key in ("so.turns_up", "so.empties"):
            assert not any(has_done(goal, before, move, before.play(move)) for move in before.legal())
    elif goal.key.startswith("fits"):
        fetched = next(place for place, move in enumerate(advice.plan) if move[0] == "w")
        assert (done[fetched], positions[fetched].waste[-1]) == (True, action.card)
    else:
        assert done[0]
    source, target, _ = parse_move(advice.move)
    if min(source, target) >= 0 and not before.columns[target].up and not positions[1].columns[source].up:
        assert advice.reason == "shifts"
    turn_ups = [move for move in before.legal() if hidden(before.play(move)) < hidden(before)]
    if turn_ups and advice.reason in ("draw", "deal"):
        assert advice.tempting in turn_ups
    if advice.tempting:
        check_drawback(advice.warning[-1], before, advice.tempting, advice.plan)


def hidden(position):
    return sum(len(down) for down, _ in position.columns)


def follow_and_check(position):
    """Returns the last hint."""
    met, promised = {position}, ()
    for advice, after in follow(position):
        assert advice.plan[: len(promised)] == promised
        if advice.move:
            assert (after not in met, advice.plan[0]) == (True, advice.move)
            check_the_words(advice, position)
            check_the_reason(advice, position)
            met.add(position := after)
            promised = advice.plan[1:]
    assert (advice.reason == "won") == (position.status == "won")
    assert advice.reason in ("won", "no_moves", "no_pass_helps", "nothing_helps")
    return advice


@pytest.fixture
def hasty(monkeypatch):
    """A coach that looks at few positions is quick, and changes its mind the more often."""
    players = {game: SelfPlayer(game) for game in ("harp", "fate")}
    for player in players.values():
        player.set_params(
            player.params._replace(budget=400, odds_budget=50, trials=min(player.params.trials, 4), trial_budget=20)
        )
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
    won = {"move": None, "reason": "won", "text": "The game is won.", "odds": 1, "plan": [], "tempting": None}
    assert hint(positions_of(WINS[Fate()])[-1]).to_json() == won
    assert hint(first_where(Fate(), lambda position: position.status == "lost")).reason == "no_moves"
    assert hint(first_where(Fate(), lambda position: position.legal() and position.stuck)).reason == "nothing_helps"


def test_a_position_that_no_game_can_reach_is_refused():
    with pytest.raises(PasyansError) as refusal:
        hint(table(Harp(), "8D", "7C", stock="AS"))
    assert refusal.value.reason == "bad_position"
