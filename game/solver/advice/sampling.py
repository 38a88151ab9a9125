"""Weighs a player's options by dealing the unseen cards at random and solving each such deal."""

from typing import Annotated

from game.solver.runtime.compiling import Record, compiled, inlined
from game.solver.search.cardsets import DECK_SIZE, Cards, count, has
from game.solver.search.diving import WON, Search, dive
from game.solver.search.layout import Rule, State, lay_out, with_cursor
from game.solver.search.lost_table import forget_all
from game.solver.search.priorities import random_below
from game.solver.search.steps import SearchStep, take

MAX_OPTIONS = 32
_TABLE_ENTRIES = 1 << 12
_MAX_SAMPLES = 64
_SAMPLES_FOR_A_TIE = 16  # Options that are still level after these are taken to be equal.
_STATES_PER_SAMPLE = 100
_STATES_WHEN_CERTAIN = 2_000
_LUCKY_WINS, _LUCKY_PERCENT = 4, 10  # An option that trails by more than both together drops out.
_NEARLY_PERCENT = 4


class Option(Record):
    step: SearchStep
    is_draw: bool  # Then only the step's stock cursor, follow-up and priority count.
    is_in_race: bool
    wins: int


class Options(Record):
    unseen: Cards
    size: int
    items: Annotated[list[Option], MAX_OPTIONS]
    hiding_places: Annotated[list[int], DECK_SIZE]  # Where the piles hold unseen cards.


@compiled
def race(options: Options, search: Search, state: State, rule: Rule) -> None:
    """Leave in the race the options that win nearly as often as the best.

    The samples are seeded from the unmoved cards alone, so transfers and draws do not change them.
    """
    hidden = 0
    for index in range(DECK_SIZE - count(search.piles.home)):
        if has(options.unseen, search.piles.cards[index]):
            options.hiding_places[hidden] = index
            hidden += 1
    search.priorities.seed = state.unmoved
    is_certain, best = hidden <= 1, 0
    for samples in range(1, 2 if is_certain else _MAX_SAMPLES + 1):
        _deal_unseen(options, search, hidden)
        limit = _STATES_WHEN_CERTAIN if is_certain else _STATES_PER_SAMPLE
        best = _try_options(options, search, state, rule, limit)
        staying = _drop_stragglers(options, best - _LUCKY_WINS - best * _LUCKY_PERCENT // 100)
        if staying == 1 or (samples == _SAMPLES_FOR_A_TIE and _is_tie(options, best)):
            break
    _drop_stragglers(options, best - best * _NEARLY_PERCENT // 100)


@compiled
def _is_tie(options: Options, best: int) -> bool:
    for index in range(options.size):
        if options.items[index].is_in_race and options.items[index].wins < best:
            return False
    return True


@compiled
def _deal_unseen(options: Options, search: Search, hidden: int) -> None:
    cards = search.piles.cards
    for index in range(1, hidden):
        here = options.hiding_places[index]
        there = options.hiding_places[random_below(search.priorities, index + 1)]
        cards[here], cards[there] = cards[there], cards[here]
    lay_out(search.layout, search.piles)


@inlined
def _try_options(options: Options, search: Search, state: State, rule: Rule, limit: int) -> int:
    """Give each option in the race a short search of the present sample. Returns the most wins."""
    best, seed = 0, search.priorities.seed
    for index in range(options.size):
        option = options.items[index]
        if option.is_in_race:
            after = (
                with_cursor(state, option.step.stock_cursor)
                if option.is_draw
                else take(search.layout, state, option.step)
            )
            forget_all(search.table, _TABLE_ENTRIES)
            option.wins += dive(search, after, option.step.follow_up, rule, 0, limit) == WON
            best = max(best, option.wins)
    search.priorities.seed = seed
    return best


@compiled
def _drop_stragglers(options: Options, least_wins: int) -> int:
    """Returns how many options stay in the race."""
    staying = 0
    for index in range(options.size):
        option = options.items[index]
        option.is_in_race = option.is_in_race and option.wins >= least_wins
        staying += option.is_in_race
    return staying
