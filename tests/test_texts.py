import json
import re
from pathlib import Path

import pasyans
from pasyans.core.registry import GAMES, folder_of
from pasyans.engine.codes import HINT_KEYS
from pasyans.texts import FOLDER, LANGUAGES, catalogue

CATALOGUES = {language: catalogue(language) for language in LANGUAGES}
PLURAL_FORMS = {"en": {"one", "other"}, "ru": {"one", "few", "many"}}


def blanks(entry):
    return {
        frozenset(re.findall(r"\{(\w+)\}", form)) for form in ([entry] if isinstance(entry, str) else entry.values())
    }


def test_both_languages_have_every_text_with_the_same_blanks():
    english, russian = ({key: blanks(entry) for key, entry in texts.items()} for texts in CATALOGUES.values())
    assert english == russian


def test_no_text_is_empty_or_hidden_by_another_of_the_same_key():
    for language, texts in CATALOGUES.items():
        files = [json.loads(file.read_bytes(), object_pairs_hook=list) for file in (FOLDER / language).iterdir()]
        own = [(folder_of(game) / "texts" / f"{language}.json").read_bytes() for game in GAMES]
        for pairs in [sum(files, []), *(json.loads(file, object_pairs_hook=list) for file in own)]:  # noqa: RUF017
            assert len(pairs) == len(dict(pairs))
        assert [key for key, entry in texts.items() if not entry] == []


def test_counts_have_every_plural_form():
    for language, texts in CATALOGUES.items():
        assert {frozenset(entry) for entry in texts.values() if isinstance(entry, dict)} == {
            frozenset(PLURAL_FORMS[language])
        }


def test_every_text_that_the_code_names_exists():
    files = [path for path in Path(pasyans.__file__).parent.rglob("*") if path.suffix in (".py", ".js", ".html")]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    sections = "|".join({key.partition(".")[0] for key in CATALOGUES["en"]})
    named = set(re.findall(rf'"((?:{sections})\.[\w.]+)"', source)) - {*HINT_KEYS, "daily.txt"}
    named |= {f"hint.{key}" for key in HINT_KEYS if key != "prepares"}  # That is only a reason.
    named |= {f"error.{cause}" for cause in re.findall(r'(?:PasyansError|unknown_name)\(\s*"\w+", "(\w+)"', source)}
    for game, kind in GAMES.items():
        for option, values in kind.CHOICES.items():
            named |= {
                f"game.{game}.option.{option}.{str(value).lower()}{end}" for value in values for end in ("", ".short")
            }
    assert len(named) > 100
    # The engine names a hint's texts without their section.
    prefixes = ["", "hint.", *(f"game.{game}." for game in GAMES)]
    assert {key for key in named if not any(prefix + key in CATALOGUES["en"] for prefix in prefixes)} == set()
