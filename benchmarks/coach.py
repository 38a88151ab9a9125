"""Whether the coach's judgements are true, and what a review takes in processor time."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import mean, median, stdev
from typing import NamedTuple

from benchmarks.harness import Figure, Measuring, count, percentile_95, run
from benchmarks.shuffles import seeded_decks, shuffles_parser
from game import coach
from game.coach.layouts import Layouts
from game.coach.players import play_carelessly, play_plainly
from game.rules import DRAW, REDEAL, STOCK_RULES, Move, Position, deal, play, positions_along
from game.solver import follow_hints, hints_win, warm_up
from game.solver.advice.winnability import Plan, find_turning_point

PLAYERS: dict[str, Callable[[Position], Sequence[Move]]] = {
    "the Hint": lambda start: follow_hints(start).moves,
    "the plain player": play_plainly,
    "a careless player": lambda start: play_carelessly(start, Random(start.to_text())),
}
LONG_GAME = 10_000
_TURNING_POINT_MS = 3_000


class Reviewed(NamedTuple):
    outcome: coach.Outcome
    accuracy: int
    mistakes: list[tuple[Position, coach.Judgement]]
    first_verdict_s: float
    whole_s: float


def review(start: Position, line: Sequence[Move]) -> Reviewed:
    began, positions = time.thread_time(), list(positions_along(start, line))
    point = find_turning_point(positions, Plan(start, ()), budget_ms=_TURNING_POINT_MS)
    end = coach.ending(start, line, last_winnable=point.last_winnable, first_lost=point.first_lost)
    first_verdict_s = time.thread_time() - began
    judgements = [coach.judge(choice) for choice in coach.choices(start, line)]
    mistakes = [(positions[each.number - 1], each) for each in judgements if each.is_mistake]
    accuracy = coach.accuracy(judgements)
    return Reviewed(end.outcome, accuracy, mistakes, first_verdict_s, time.thread_time() - began)


def real_gain(position: Position, mistake: coach.Judgement, layouts: int) -> float:
    """How much more often the Hint wins after the better step, on layouts the coach never saw."""
    fresh = Layouts(position, layouts, "play-out")
    better, played = (map(hints_win, fresh.after(s)) for s in (mistake.better, (mistake.played,)))
    return (sum(better) - sum(played)) / len(fresh.names)


def dawdling_line(start: Position) -> list[Move]:
    """The plain player's game, after thousands of idle turns of the stock."""
    line: list[Move] = []
    while len(line) < LONG_GAME:
        line.append(DRAW if start.stock else REDEAL)
        start = play(start, line[-1])
    return line + play_plainly(start)


def measure(options: Namespace) -> Measuring:
    warm_up()
    decks = seeded_decks(options.deals * len(options.rules), options.seed)
    rules = [STOCK_RULES[key] for key in options.rules] * options.deals
    starts = list(map(deal, decks, rules))
    games: dict[str, list[Reviewed]] = {name: [] for name in PLAYERS}
    for name, player in PLAYERS.items():
        for start in starts:
            games[name].append(review(start, player(start)))
            yield None
        accuracies = [game.accuracy for game in games[name]]
        yield Figure(f"Mean accuracy of {name}", mean(map(float, accuracies)))
        yield Figure("Its standard error", stdev(accuracies) / len(accuracies) ** 0.5)
        losses = [game.outcome for game in games[name] if game.outcome is not coach.Outcome.WON]
        yield Figure(f"Losses of {name}", len(losses))
        yield Figure("Those blamed on a mistake", losses.count(coach.Outcome.MISTAKE))

    every_game = [game for reviewed in games.values() for game in reviewed]
    yield from _waits("First verdict", [game.first_verdict_s for game in every_game])
    yield from _waits("Whole review", [game.whole_s for game in every_game])
    start = deal(decks[0], STOCK_RULES["d3"])
    yield Figure(f"A game of {LONG_GAME:,} moves", review(start, dawdling_line(start)).whole_s, "s")

    mistakes = [mistake for game in every_game for mistake in game.mistakes]
    yield Figure("Moves called mistakes", len(mistakes))
    yield Figure("Those given a reason", sum(bool(found.why) for _, found in mistakes))
    gains = []
    for position, mistake in mistakes:
        gains.append(real_gain(position, mistake, options.layouts))
        yield None
    yield Figure("The better step wins more often", sum(gain > 0 for gain in gains))
    yield Figure("It wins less often", sum(gain < 0 for gain in gains))
    yield Figure("Its mean gain in wins", mean(gains or [0]), "%")


def _waits(name: str, seconds: list[float]) -> Iterator[Figure]:
    yield Figure(f"{name}: median", median(seconds), "s")
    yield Figure(f"{name}: 95th percentile", percentile_95(seconds), "s")
    yield Figure(f"{name}: longest", max(seconds), "s")


if __name__ == "__main__":
    parser = shuffles_parser(deals=30)
    parser.add_argument("--layouts", type=count, default=40, help="to play each mistake out on")
    run(parser, deals=1, layouts=4)
