import hashlib
import json
import subprocess
import sys

import pytest

from pasyans import VARIANTS, Fate, Harp, PasyansError, Record, deal


def test_there_are_twenty_variants():
    assert len(set(VARIANTS)) == 20


def test_known_deals():
    assert Record.deal(Fate(), 1).layout.columns[0] == ("JD", "5H", "KH")
    harp = deal(Harp(), 617)
    assert " ".join(column.up[0] for column in harp.columns) == "TD AC 7C QD 2H AD 6H QC 9C"
    assert harp.stock[0] == "2C"


@pytest.mark.parametrize(
    ("rules", "digest"),
    [
        (Harp(), "7d971f4bf650c1cb"),
        (Fate(), "1dc4f3799d14f3ba"),
        (Fate(suits=2), "213c45c3984adcec"),
        (Fate(suits=1), "7937f945e20338e1"),
    ],
)
def test_a_number_means_the_same_cards_forever(rules, digest):
    numbers = [*range(1, 200), 617, *range(31990, 32010), 2**32, 2**64, 10**20 - 1]
    layouts = json.dumps([Record.deal(rules, number).layout for number in numbers])
    assert hashlib.sha256(layouts.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize(
    "number", [0, -1, 10**20, "0", "", "1.5", 1.0, True, "１２", "²", "12a", "9" * 5000, 10**5000, [1]], ids=type
)
def test_bad_numbers(number):
    with pytest.raises(PasyansError) as refusal:
        deal(Harp(), number)
    assert refusal.value.reason == "bad_number"


@pytest.mark.parametrize(
    ("kind", "options"),
    [(Harp, {"redeals": 4}), (Harp, {"redeals": True}), (Harp, {"groups": "all"}), (Fate, {"empty_deal": 1})],
)
def test_bad_options(kind, options):
    with pytest.raises(PasyansError, match=next(iter(options))) as refusal:
        kind(**options)
    assert refusal.value.reason == "bad_rules"


def test_the_library_imports_only_the_standard_library():
    program = """
import sys
before = set(sys.modules)
import pasyans
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["pasyans"]
