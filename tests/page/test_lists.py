"""The page's winnable, graded and daily deals against Python's."""

from datetime import date, timedelta

from pasyans import VARIANTS, Fate, Harp
from pasyans.deal_lists import CYCLE, FIRST_DAY, GRADES, daily_number, lists_for_page, winnable
from tests.support.node import run_js

_START = """
import { dailyNumber, dailyOf, winnableNumber } from "./deals/lists.js";
globalThis.fetch = async () => new Response(data.lists);
const met = (game, rules, number, order) => ({ game, rules, number, lines: [{ order }] });
const cause = (promise) => promise.catch((error) => error.problem.cause);
"""


def with_lists(source, **data):
    return run_js(_START + source, data | {"lists": lists_for_page().decode()})


def test_a_day_has_the_same_deal_before_within_and_beyond_the_list():
    days = [date.min, date.max, *(FIRST_DAY + timedelta(later) for later in range(-CYCLE - 2, 2 * CYCLE + 2, 13))]
    days += [FIRST_DAY + timedelta(later) for later in (-CYCLE, -1, 0, CYCLE - 1, CYCLE)]
    found = with_lists(
        """const of = (game) => Promise.all(data.days.map((day) => dailyNumber(game, Date.parse(day) / 864e5)));
        return [await of("harp"), await of("fate")];""",
        days=[day.isoformat() for day in days],
    )
    assert found == [[str(daily_number(rules, day)) for day in days] for rules in (Harp(), Fate())]


def test_a_number_leads_back_to_its_latest_day():
    found = with_lists(
        """const day = 20877;
        // A day has begun somewhere as soon as the one before it has in UTC.
        const dayOf = (number, by) => dailyOf({ game: "harp", rules: {}, number }, (by - 1) * 864e5)?.day ?? null;
        const number = await dailyNumber("harp", day);
        return [dayOf("617", day), ...data.later.map((later) => dayOf(number, day + later) - day)];""",
        later=[-1, 0, CYCLE - 1, CYCLE],
    )
    assert found == [None, -CYCLE, 0, 0, CYCLE]


def test_every_list_is_pythons_and_a_deal_that_was_met_is_skipped():
    picks = [(rules, "winnable") for rules in VARIANTS] + [(kind(), grade) for kind in (Harp, Fate) for grade in GRADES]
    lists = [list(map(str, winnable(rules, None if pick == "winnable" else pick))) for rules, pick in picks]
    found = with_lists(
        """return Promise.all(data.picks.map(([game, rules, pick, numbers]) =>
          winnableNumber(game, rules, pick, numbers.slice(0, -1).map((number) => met(game, rules, number, 1)))));""",
        picks=[(rules.game, rules.options, pick, numbers) for (rules, pick), numbers in zip(picks, lists, strict=True)],
    )
    assert found == [numbers[-1] for numbers in lists]


def test_when_all_were_met_the_one_met_longest_ago_under_these_rules_comes_next():
    numbers = list(map(str, winnable(Harp(redeals=0))))
    found = with_lists(
        """const rules = { redeals: 0, groups: "king" };
        const summaries = data.numbers.map((number, order) => met("harp", rules, number, order));
        summaries.unshift(met("harp", rules, data.numbers[0], 5000));
        summaries.push(met("harp", { ...rules, groups: "any" }, data.numbers[1], 5001));
        return winnableNumber("harp", rules, "winnable", summaries);""",
        numbers=numbers,
    )
    assert found == numbers[1]


def test_a_list_that_is_missing_or_out_of_reach_is_refused_and_asked_for_again():
    found = with_lists("""
        const [working, rules] = [fetch, { groups: "king", redeals: 3 }];
        const causes = [];
        for (const broken of [() => Promise.reject(new TypeError()), async () => new Response("{}", { status: 503 })]) {
          globalThis.fetch = broken;
          causes.push(await cause(dailyNumber("harp", 20454)));
        }
        globalThis.fetch = working;
        causes.push(await cause(winnableNumber("harp", { ...rules, redeals: 1 }, "easy", [])));
        causes.push(await cause(winnableNumber("harp", rules, "trivial", [])));
        return [...causes, await dailyNumber("harp", 20454)];""")
    assert found == ["lists_not_loaded", "lists_not_loaded", "grade_needs_default_rules", "no_such_list", "700001"]
