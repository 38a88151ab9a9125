"""What a player should aim for next, judged from the cards that they have seen.

Advice has no memory, yet following it never loops. It picks a step, which cannot be undone, and
then points along a shortest way there. The pick does not change on that way: options are listed
from one fixed member of the group, they are weighed as if free draws had not happened, and each
draw brings the picked card nearer by at least as much as any other.
"""

from game.solver.advice.appeal import DRAW_APPEAL, appeal
from game.solver.advice.sampling import MAX_OPTIONS, Option, Options, race
from game.solver.runtime.compiling import Record, allocate, compiled, kernel
from game.solver.search.cardsets import NO_CARD, Cards, count, has, lowest
from game.solver.search.diving import Search
from game.solver.search.foundations import (
    NO_GOAL,
    Group,
    explore,
    first_transfer,
    is_member,
    next_to_settle,
    safe,
    settle,
)
from game.solver.search.layout import UNLIMITED, Rule, State, lay_out, lift, with_home
from game.solver.search.route import movable
from game.solver.search.steps import ANY_STEP, SearchStep, forced_home, list_steps, take
from game.solver.search.stock import (
    cursor_after_turn,
    find_reachable,
    find_waste_top,
    gather_stock,
    is_stock_at_hand,
    phase,
)

_PER_DRAW = -5


class Advice(Record):
    """No card at all means that the player should turn the stock, if it has unseen cards."""

    card: int  # The card to aim for, or NO_CARD.
    to_home: bool
    transfer: int  # A card that must first go home or come back, or NO_CARD.
    options: Options
    outcome: Group  # Where the picked step leads.


def new_advice() -> Advice:
    return allocate(Advice)


@kernel
def advise(advice: Advice, search: Search) -> None:
    """The piles must hold the unseen cards in an order that says nothing of the real one."""
    state = lay_out(search.layout, search.piles)
    rule = Rule(search.piles.draw, search.piles.passes)
    advice.card, advice.to_home, advice.transfer = NO_CARD, True, NO_CARD
    if next_to_settle(state) & safe(state.home):
        advice.card = lowest(next_to_settle(state))
        return
    fullest = with_home(state, _most_home(search.group, state))
    options = advice.options
    _list_options(options, search, fullest, rule, is_stock_at_hand(rule))
    if options.size == 0:  # No stock card is needed, but one may still be playable.
        _list_options(options, search, fullest, rule, False)
    if options.size == 0:
        _aim_for_most_home(advice, search.group, state, count(fullest.home))
        return
    if options.size > 1:
        race(options, search, fullest, rule)
    best = _most_appealing(options)
    if not best.is_draw:
        advice.card, advice.to_home = best.step.card, best.step.to_home
        advice.transfer = _transfer_towards(search, advice.outcome, state, best.step)


@compiled
def _most_home(group: Group, state: State) -> Cards:
    """The same member, from wherever in the group it is sought."""
    explore(group, state, NO_GOAL)
    best = state.home
    for index in range(group.size):
        home = group.members[index].home
        if (count(home), home) > (count(best), best):
            best = home
    return best


@compiled
def _aim_for_most_home(advice: Advice, group: Group, state: State, most: int) -> None:
    explore(group, state, NO_GOAL)
    nearest = 0
    while count(group.members[nearest].home) < most:
        nearest += 1
    if nearest:
        advice.card = lowest(group.members[nearest].home & ~state.home)
        advice.transfer = first_transfer(group, nearest)


@compiled
def _list_options(
    options: Options, search: Search, state: State, rule: Rule, stock_can_wait: bool
) -> None:
    layout, stock, steps = search.layout, search.stock, search.steps
    gather_stock(stock, layout, state)
    is_stock_seen = not stock.cards & options.unseen
    if is_stock_seen:
        find_reachable(stock, state, rule, True)
    else:
        find_waste_top(stock, state, rule)
    steps.size = options.size = 0
    list_steps(steps, search.group, layout, stock, state, ANY_STEP, stock_can_wait)
    draws_are_free = (
        is_stock_seen and rule.passes == UNLIMITED and not phase(state, rule, stock.size)
    )
    for index in range(min(steps.size, MAX_OPTIONS - 1)):
        step = _add_option(options, False)
        listed = steps.items[index]
        step.card, step.to_home, step.home = listed.card, listed.to_home, listed.home
        step.stock_cursor, step.follow_up = listed.stock_cursor, listed.follow_up
        step.priority = appeal(layout, state, step)
        if has(stock.cards, step.card):
            step.priority += _PER_DRAW * stock.draws[step.card]
        elif draws_are_free:
            step.stock_cursor = 0
    if not is_stock_seen and not forced_home(stock, state):
        step = _add_option(options, True)
        step.stock_cursor, step.follow_up = cursor_after_turn(state, rule, stock.size), ANY_STEP
        step.priority = DRAW_APPEAL


@compiled
def _add_option(options: Options, is_draw: bool) -> SearchStep:
    option = options.items[options.size]
    option.is_draw, option.is_in_race, option.wins = is_draw, True, 0
    options.size += 1
    return option.step


@compiled
def _most_appealing(options: Options) -> Option:
    best = options.items[0]
    for index in range(1, options.size):
        option = options.items[index]
        if option.is_in_race and (not best.is_in_race or option.step.priority > best.step.priority):
            best = option
    return best


@compiled
def _transfer_towards(search: Search, outcome: Group, state: State, step: SearchStep) -> int:
    """The first transfer to the nearest member from which the step leads to the same group."""
    layout, group = search.layout, search.group
    explore(outcome, take(layout, state, step), NO_GOAL)
    goal = explore(group, state, step.home)
    for index in range(goal):
        member = with_home(state, group.members[index].home)
        if has(movable(layout, member, step.to_home), step.card):
            home = member.home | int(step.to_home) << step.card
            if is_member(outcome, settle(with_home(lift(layout, member, step.card), home)).home):
                return first_transfer(group, index)
    return first_transfer(group, goal)
