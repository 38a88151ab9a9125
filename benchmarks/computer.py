"""A race's computer at each strength, on Winnable deals: wins, times, and races between them."""

import math
import time
from argparse import Namespace
from itertools import pairwise
from random import Random
from statistics import mean, median
from typing import NamedTuple

from benchmarks.harness import Figure, Measuring, percentile_95, run
from benchmarks.shuffles import seeded_decks, shuffles_parser
from game.rules import CARDS, STOCK_RULES, Position, deal
from game.solver import Verdict, decide, warm_up
from leaderboard.matches.races import computer

HALF_AN_HOUR_MS = 30 * 60_000


class Run(NamedTuple):
    home: int
    time_ms: int  # To the last card that went home.
    processor_ms: float

    @property
    def order(self) -> tuple[int, int]:
        return -self.home, self.time_ms


def race(dealt: Position, strength: computer.Strength, random: Random) -> Run:
    began, home, time_ms = time.thread_time(), 0, 0
    for turn in computer.play(dealt, strength, random, for_ms=HALF_AN_HOUR_MS):
        if turn.after.cards_home > home:
            time_ms = turn.at_ms
        home = turn.after.cards_home
    return Run(home, time_ms, 1000 * (time.thread_time() - began))


def measure(options: Namespace) -> Measuring:
    warm_up()
    random, strengths = Random(options.seed), computer.STRENGTHS.values()
    for key in options.rules:
        dealt = [deal(deck, STOCK_RULES[key]) for deck in seeded_decks(options.deals, options.seed)]
        winnable = [each for each in dealt if decide(each, budget_ms=50) is Verdict.WON]
        yield Figure(f"`{key}`: winnable deals", len(winnable))
        if not winnable:
            continue
        runs = {each.label: [race(one, each, random) for one in winnable] for each in strengths}
        for label, own in runs.items():
            wins = [each.time_ms / 60_000 for each in own if each.home == len(CARDS)]
            yield Figure(f"`{key}`, {label}: won", len(wins) / len(own), "%")
            typical = median(wins) if wins else math.nan
            yield Figure(f"`{key}`, {label}: median win", typical, "minutes")
        for weaker, stronger in pairwise(runs):
            pairs = zip(runs[stronger], runs[weaker], strict=True)
            ahead = mean(ours.order < theirs.order for ours, theirs in pairs)
            yield Figure(f"`{key}`: {stronger} ahead of {weaker}", ahead, "%")
        costs = [each.processor_ms for own in runs.values() for each in own]
        yield Figure(
            f"`{key}`: processor time for a game, 95th percentile", percentile_95(costs), "ms"
        )


if __name__ == "__main__":
    run(shuffles_parser(), deals=3)
