"""The project's own checks refuse what they are for, and nothing else."""

import subprocess
from pathlib import Path

import pytest

from lint.game_names import faults
from tests.support.node import NODE


def write(folder, name, text):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("page/table/table.js", 'if (deal.game === "harp") run();', 1),
        ("page/table/table.js", "const worth = worthInFate(FATE_ROW);", 1),
        ("page/css/table.css", "/* In Finger of Fate and Harp. */", 2),
        ("texts/ru/page.json", '{"a": "В «Арфе»",\n"b": "«Перст судьбы»"}', 2),
        ("cli/table.py", "if rules.redeals:\n    options['suits']", 2),
        ("page/play/play.js", 'if ("empty_deal" in deal.rules) run();', 1),
        ("cli/harp_table.py", "", 1),
        ("games/fate/rules.py", "class Fate(Harp): ...", 1),
        ("games/__init__.py", "GAMES = Harp, Fate", 0),
        ("core/cards.py", "# Sharp and fateful: four suits, and position.redeals_left.", 0),
    ],
)
def test_a_game_is_named_only_in_its_folder(tmp_path, name, text, count):
    write(tmp_path, name, text)
    assert len(list(faults(tmp_path))) == count


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("page/core/a.js", 'import { b } from "../table/b.js";', "table lies above core"),
        ("page/table/a.js", '/** @param {import("../app/b.js").B} b */', "app lies above table"),
        ("page/sync/a.js", 'await import("../dialogs/guide/b.js");', "dialogs lies above sync"),
        ("page/app/a.js", 'import "../../games/one/page/index.js";', "only a game"),
        ("games/one/page/a.js", 'export { b } from "../../one-more/page/b.js";', "only a game"),
        ("games/one/page/a.js", 'import { b } from "../../../page/app/b.js";', "app lies above games"),
        ("page/helpers/a.js", "", "not among the layers"),
        ("games/one/page/a.js", 'import "./b.js"; import "../../../page/table/b.js";', ""),
    ],
)
def test_no_import_of_the_page_runs_up_its_layers(tmp_path, name, text, fault):
    write(tmp_path, name, text)
    check = Path(__file__).parents[1] / "lint/layers.js"
    done = subprocess.run([NODE, check, tmp_path], capture_output=True, text=True, check=False)
    assert (done.returncode, fault in done.stderr) == (bool(fault), True)
