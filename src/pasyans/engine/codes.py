"""The numbers that pass between the engine and its bindings."""

# A board's piles: the columns, then these two. Home is only a move's target.
MAX_COLUMNS = 9
WASTE, STOCK, HOME = 9, 10, 15
PILES = 11
MAX_OPTIONS = 3
MAX_CARDS = 104

PARTS = ("solver", "coach", "review")
PARTS_WITH_WEIGHTS = PARTS[:2]
CACHE_LINE = 64  # Bytes. A part's memory is aligned to this.

UNLIMITED = 1 << 62  # As a number of states.
MAX_NUMBERS = 1 << 15  # In a question or an answer. The longest game fits.
NONE = -1
CERTAIN = 10_000  # Odds are counted in parts of this.
WHOLE_TIME = 1_000_000  # A review counts its time in millionths of what it is allowed.

VERDICTS = ("unknown", "winnable", "unwinnable")
UNKNOWN, WINNABLE, UNWINNABLE = range(len(VERDICTS))
SEARCHING = len(VERDICTS)  # In place of a verdict.

QUESTIONS = ("verdict", "last-winnable", "review")
NEEDS = ("nothing", "search", "hint")  # What a review asks of its binding.
COMPARISONS = ("unknown", "better", "also_loses", "same")  # Of the coach's move. The first three match `VERDICTS`.

# What a move may do, the most important first.
EFFECTS = ("wins", "collects", "turns_up", "fills_gap", "empties", "joins_suit", "safe_home", "home")
WINS, COLLECTS, TURNS_UP, FILLS_GAP, EMPTIES, JOINS_SUIT, SAFE_HOME, GOES_HOME = range(len(EFFECTS))

GRADES = ("best", "good", "harmless", "worse")  # Of a player's move.
HABITS = ("waste", "home", "draw", "deal", "gap", "off_suit", "breaks_run", "column")  # Kinds of move.

# The reasons for and against moves, and the keys of all clauses under `hint.` in the texts.
HINT_KEYS = (
    *EFFECTS,
    *("nothing_helps", "prepares", "shifts", "from_waste", "uncovers"),
    *("put", "put.waste", "put.gap", "put.home", "put.suit"),
    *("draw", "deal", "redeal.alone", "stock.only", "stock.best"),
    *("draw_to", "draw_round", "redeal", "fits.home", "fits.host", "fits.gap"),
    *(f"so.{goal}" for goal in (*EFFECTS, "from_waste", "moves") if goal != "safe_home"),
    *(f"move.{kind}" for kind in ("put", "gap", "home", "draw", "deal", "redeal")),
    *("tempts", "tempts.turns_up", "tempts.empties", "tempts.joins_suit"),
    *("takes_place", "takes_gap", "covers", "removes_host", "passes_card", "wastes_gap", "covers_moves", "too_soon"),
    *("buries", "covers_home", "clutters", "may_be_needed", "uses_gap", "off_suit", "breaks_run"),
    *("wrong_place", "wrong_order", "wrong_twin", "can_wait", "comes_again", "weaker"),
)
