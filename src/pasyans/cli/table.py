"""Draws a heading or a position in the terminal."""

from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from pasyans.cli.output import deal_name, rules_name, tr
from pasyans.core.cards import FACE_DOWN, SUIT_SIGNS, SUITS, is_red
from pasyans.core.history import History
from pasyans.core.position import Rules

_SUIT_SIGNS = str.maketrans(SUITS, SUIT_SIGNS)
_SUIT_LETTERS = str.maketrans(SUIT_SIGNS, SUITS)
_CARD_WIDTH = 5


def plain_console() -> Console:
    """It prints text as it is: with no markup, and no colours or line breaks of its own."""
    return Console(highlight=False, markup=False, soft_wrap=True)


def printable(console: Console, sentence: str) -> str:
    """With letters for the suits, where the console has no signs for them."""
    return sentence if console.encoding.startswith("utf") else sentence.translate(_SUIT_LETTERS)


def print_heading(title: str, rules: Rules) -> Console:
    """Returns the console, for what follows."""
    console = plain_console()
    console.print(title, style="bold")
    console.print(rules_name(rules), style="dim")
    return console


def draw(history: History, label: str = "") -> None:
    """`label` says what is known of the deal, such as that it can be won."""
    rules, view = history.line.rules, history.position.view()
    console = print_heading(deal_name(history.line), rules)
    signs = console.encoding.startswith("utf")

    def row(cards: list[str | None], gap: str = "") -> Text:
        return Text(" ").join(_card(card, signs) if card else Text(gap.center(_CARD_WIDTH), "dim") for card in cards)

    counts = [tr("cli.stock", count=view["stock"])]
    for name, count in rules.extra_counts(history.position).items():
        counts.append(tr(f"cli.{name}", game=rules.game, count=count))
    counts += [tr("cli.home", count=view["home"]), tr("cli.moves", count=history.cursor)]

    lines = [Text(label, "green"), Text()] if label else [Text()]
    if view["foundations"]:
        lines.append(Text(tr("cli.foundations") + " ") + row(view["foundations"], "[ ]"))
    if view["waste"]:
        lines.append(Text(tr("cli.waste", count=view["waste_size"]) + " ") + row([view["waste"]]))
    lines += [Text("   ".join(counts)), Text()]
    lines.append(Text(" ".join(str(index + 1).center(_CARD_WIDTH) for index in range(len(view["columns"]))), "dim"))
    lines += [row(list(cards)) for cards in zip_longest(*view["columns"])]
    lines += [Text(), _verdict(view["status"], view["stuck"], view["legal"]), Text()]
    for line in lines:
        console.print(line)


def _card(card: str, signs: bool) -> Text:
    if card == FACE_DOWN:
        return Text(" ░░░ " if signs else " ### ", "bright_blue on blue")
    name = card[0].replace("T", "10") + (card[1].translate(_SUIT_SIGNS) if signs else card[1])
    return Text(f" {name:>3} ", f"{'red3' if is_red(card) else 'grey0'} on bright_white")


def _verdict(status: str, stuck: bool, legal: list[str]) -> Text:
    if status != "playing":
        return Text(tr(f"ending.{status}"), "bold green" if status == "won" else "bold red")
    moves = Text(tr("cli.legal", moves=" ".join(legal)))
    return Text.assemble((tr("ending.stuck.detail"), "bold yellow"), "\n", moves) if stuck else moves
