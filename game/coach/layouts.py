"""The ways that the unseen cards could lie, and which of them a step leaves winnable.

Samples are seeded from the seen cards and searches count states, so an answer is the same on any
machine, and wherever the unseen cards really are.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from math import factorial, sqrt
from random import Random
from typing import NamedTuple

from game.coach.steps import Step
from game.rules import Card, Column, Position, replay
from game.solver import Verdict
from game.solver.search.memory import borrow_memory
from game.solver.search.solving import begin

_STATES = 600  # For one layout. Most need far fewer, and a few need thousands of times more.
_STATES_TO_SETTLE = 4_000  # For a layout on which the gap between two steps hangs.
_STANDARD_ERRORS = 2.5


class Gap(NamedTuple):
    """Two steps on the same layouts. All are shares of those."""

    played: float
    other: float
    noise: float  # How far the difference could be out by the luck of the sample.


def decide_within(position: Position, *, states: int) -> Verdict:
    with borrow_memory() as memory:
        return begin(memory, position, states=states)


def as_seen(position: Position) -> Position:
    """The position with its unseen cards sorted, and without its counters."""
    hidden = [card for column in position.columns for card in column.down]
    hidden += () if position.redeals else position.stock
    seen = relabel(position, dict(zip(hidden, sorted(hidden), strict=True)))
    return replace(seen, moves=0, standard_score=0, solver_cards=0)


def relabel(position: Position, names: dict[Card, Card]) -> Position:
    def renamed(pile: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(map(names.get, pile, pile))

    columns = tuple([Column(renamed(down), renamed(up)) for down, up in position.columns])
    stock, waste = renamed(position.stock), renamed(position.waste)
    return Position(position.rule, columns, stock, waste, position.foundations, position.redeals)


class Layouts:
    """A sample of a position's layouts, or all of them if they are no more than `size`.

    Samples for different purposes are independent, so that a step picked on one is not flattered
    when it is measured on another.
    """

    def __init__(self, position: Position, size: int, purpose: str) -> None:
        self.position = as_seen(position)
        unseen = sorted(position.unseen_cards)
        self.is_complete = factorial(len(unseen)) <= size
        random = Random(f"{purpose} {unseen}")
        orders: list[Sequence[Card]] = (
            list(permutations(unseen))
            if self.is_complete
            else [random.sample(unseen, len(unseen)) for _ in range(size)]
        )
        self.names = [dict(zip(unseen, order, strict=True)) for order in orders]
        self._verdicts: dict[Step, list[Verdict]] = {}

    def verdicts(self, step: Step) -> list[Verdict]:
        if step not in self._verdicts:
            after = replay(self.position, step)
            # Where the layouts are few, each counts for more and can have more time.
            states = _STATES * max(1, 24 // len(self.names))
            self._verdicts[step] = [
                decide_within(relabel(after, names), states=states) for names in self.names
            ]
        return self._verdicts[step]

    def share(self, step: Step = ()) -> float:
        """Of the layouts that could be decided."""
        verdicts = self.verdicts(step)
        won, lost = verdicts.count(Verdict.WON), verdicts.count(Verdict.LOST)
        return won / (won + lost) if won else 0.0

    def rescued(self, played: Step, other: Step) -> float:
        """The share that `played` loses and `other` wins. It searches no other layout."""
        after, verdicts = replay(self.position, other), self.verdicts(played)
        return sum(
            decide_within(relabel(after, names), states=_STATES) is Verdict.WON
            for names, verdict in zip(self.names, verdicts, strict=True)
            if verdict is Verdict.LOST
        ) / len(self.names)

    def gap(self, played: Step, other: Step, *, is_thorough: bool = False) -> Gap:
        """An undecided layout goes the way that it does for the other step, so it adds no gap."""
        if is_thorough:
            self._settle(played, other)
            self._settle(other, played)
        pairs = list(zip(self.verdicts(played), self.verdicts(other), strict=True))
        gains = pairs.count((Verdict.LOST, Verdict.WON))
        losses = pairs.count((Verdict.WON, Verdict.LOST))
        both = sum(Verdict.WON in pair and Verdict.LOST not in pair for pair in pairs)
        size = len(pairs)
        error = sqrt(gains + losses - (gains - losses) ** 2 / size) / size
        noise = 0 if self.is_complete else _STANDARD_ERRORS * error
        return Gap((both + losses) / size, (both + gains) / size, noise)

    def _settle(self, step: Step, rival: Step) -> None:
        after, verdicts = replay(self.position, step), self.verdicts(step)
        for index, theirs in enumerate(self.verdicts(rival)):
            if verdicts[index] is Verdict.UNKNOWN and theirs is Verdict.WON:
                layout = relabel(after, self.names[index])
                verdicts[index] = decide_within(layout, states=_STATES_TO_SETTLE)
