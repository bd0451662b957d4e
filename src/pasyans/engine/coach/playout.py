"""Makes plans and plays them on `states[0]`: one for a hint, a few for the odds, or a whole game's for training."""

from pasyans.engine.board import NO_MOVE
from pasyans.engine.coach.planner_hooks import planner
from pasyans.engine.coach.search import NO_PLAN, find_plan, make_plan_move
from pasyans.engine.game_hooks import game
from pasyans.engine.intrinsics import never_inline, signed
from pasyans.engine.jit import Packed, compiled
from pasyans.engine.solver.pruning import pruning_mask

PRUNING = pruning_mask(["earlier-stock"])  # A plan's value depends on how far the stock is drawn.


@compiled
def set_up(context: Packed, work: Packed, board: Packed, pruning: int) -> None:
    game.pack(context, work.states[0], board, pruning)
    work.run.max_positions = work.run.params.max_positions
    work.run.unseen = planner.find_unseen(context, work.states[0], 0 if game.is_stock_seen(context, board) else -1)


@compiled
def play_plan(context: Packed, weights: Packed, work: Packed, budget: int, is_greedy: int) -> tuple[int, bool]:
    """Plays automatic moves if there are any, or else the best plan, but for its draw. `run.line` gets the moves.

    Returns their count, which is 0 to draw, or NO_PLAN; and whether they were planned.
    """
    never_inline()
    run, state = work.run, work.states[0]
    run.plan[0] = planner.automatic_move(context, state)
    is_planned = run.plan[0] == NO_MOVE
    length = find_plan(context, weights, work, budget, is_greedy) if is_planned else 1
    return NO_PLAN if length == NO_PLAN else play_written_plan(context, run, state, length), is_planned


@compiled
def play_written_plan(context: Packed, run: Packed, state: Packed, length: int) -> int:
    """Plays `run.plan` with its automatic moves, writes them all into `run.line`, and returns their count."""
    written = 0
    for place in range(length):
        move = signed(run.plan[place])
        while move != NO_MOVE:
            run.line[written], written = move, written + 1
            move = make_plan_move(context, state, run.unseen, move)
    return written


@compiled
def play_to_new_card(context: Packed, weights: Packed, work: Packed, budget: int) -> bool:
    """Plays until the game is won, or a card is about to show. Returns False if the coach runs out of plans first."""
    run, state = work.run, work.states[0]
    while not (game.is_won(context, state) or planner.reveals_card(context, state, run.unseen)):
        length = play_plan(context, weights, work, budget, run.params.is_greedy)[0]
        if length <= 0:
            return length == 0
    return True


@compiled
def play_step(context: Packed, weights: Packed, work: Packed) -> tuple[int, bool]:
    """As `play_plan`, with the cards seen that show by now. Returns its count, and whether the plan has ended."""
    run, state = work.run, work.states[0]
    run.unseen = planner.find_unseen(context, state, run.unseen)
    length, is_planned = play_plan(context, weights, work, run.params.budget, run.params.is_greedy)
    # Before a draw it plans again, as the hints would: the new position may show a better plan.
    has_ended = is_planned and not (run.has_unseen_stock and length)
    return length, has_ended or planner.reveals_card(context, state, run.unseen)


@compiled
def play_out(context: Packed, weights: Packed, work: Packed, max_plans: int) -> int:
    """Returns the length of the last plan in `run.line`, or NO_PLAN."""
    length = 0
    for _ in range(max_plans):
        if length == NO_PLAN or game.is_won(context, work.states[0]):
            break
        length = play_step(context, weights, work)[0]
        if not length:
            planner.draw(context, work.states[0])
    return length
