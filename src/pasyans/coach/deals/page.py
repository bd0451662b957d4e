"""All the lists in one small file, for the page."""

import json
from itertools import pairwise

from pasyans.coach.deals.catalogue import GRADES, graded, winnable
from pasyans.coach.deals.daily import daily_numbers
from pasyans.coach.deals.files import daily_list, winnable_file
from pasyans.core.registry import GAMES


def lists_for_page() -> bytes:
    """Each number is given as its distance from the one before, which compresses to almost nothing."""
    lists: dict[str, tuple[int, ...]] = {}
    for game, kind in GAMES.items():
        lists |= {f"winnable/{winnable_file(rules).stem}": winnable(rules) for rules in kind.variants()}
        lists[f"daily/{game}"] = daily_numbers(kind())
        lists |= {f"{grade}/{game}": winnable(kind(), grade) for grade in GRADES}
        lists |= {f"{grade}/{daily_list(game)}": graded(daily_list(game), grade) for grade in GRADES}
    gaps = {name: [after - before for before, after in pairwise((0, *numbers))] for name, numbers in lists.items()}
    return json.dumps(gaps, separators=(",", ":")).encode()
