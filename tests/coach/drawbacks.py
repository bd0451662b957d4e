"""Holds the reason against a move to the plain rules."""

from pasyans.core.cards import RANK, follows_in_suit, is_red
from pasyans.core.history import positions_along
from pasyans.core.notation import HOME, WASTE, parse_move


def moved_card(position, move):
    source, _, size = parse_move(move)
    return position.waste[-1] if source == WASTE else position.columns[source].up[-size]


def fits(rules, card, host):
    return RANK[card] + 1 == RANK[host] and (rules.game == "fate" or is_red(card) != is_red(host))


def gaps(position):
    return sum(not up for _, up in position.columns)


def check_drawback(clause, before, move, plan):
    steps = list(zip(positions_along(before, plan), plan, strict=False))
    if move in "dr":
        first_moves = steps[: next((place for place, each in enumerate(plan) if each in "dr"), None)]
        targets = [parse_move(each).target for _, each in first_moves]
        assert {
            "passes_card": (clause.card,) == before.waste[-1:] and any(each[0] == "w" for _, each in first_moves),
            "wastes_gap": any(target >= 0 and not before.columns[target].up for target in targets),
            "covers_moves": before.rules.game == "fate" and first_moves,
            "too_soon": first_moves,
        }[clause.key]
        return
    (source, target, size), card, rules = parse_move(move), moved_card(before, move), before.rules
    down, up = before.columns[target] if target != HOME else ((), ())
    match clause.key:
        case "takes_place":
            assert fits(rules, clause.card, up[-1])
        case "takes_gap":
            assert [index for index, column in enumerate(before.columns) if not column.up] == [target]
        case "uses_gap":
            assert gaps(before.play(move)) < gaps(before)
        case "covers":
            assert any(each not in "dr" and parse_move(each).source == target for each in plan)
        case "covers_home":
            assert f"{target + 1}-f" in before.legal()
        case "removes_host":
            assert (target, fits(rules, clause.card, card)) == (HOME, True)
        case "may_be_needed":
            unseen = [*before.stock, *(each for down, up in before.columns for each in down + up)]
            assert (target, any(fits(rules, each, card) for each in unseen)) == (HOME, True)
        case "buries":
            assert (clause.column, bool(down)) == (target, True)
        case "clutters":
            assert (clause.column, down, bool(up)) == (target, (), True)
        case "off_suit":
            assert card[1] != up[-1][1]
        case "breaks_run":
            assert follows_in_suit(before.columns[source].up[-size - 1], card)
        case "wrong_twin":
            assert [*before.stock, *before.waste, *(each for _, up in before.columns for each in up)].count(card) > 1
        case "wrong_place" | "wrong_order":
            assert any(each not in "dr" and moved_card(position, each) == card for position, each in steps)
        case "can_wait":
            assert move in before.play("d").legal()
        case "comes_again":
            assert (source, before.redeals_left > 0) == (WASTE, True)
        case _:
            assert clause.key == "weaker"
