"""How often following hints alone wins a Random deal, and a hint's wait in processor time."""

import time
from argparse import Namespace
from statistics import median
from typing import NamedTuple

from benchmarks.harness import (
    Figure,
    Measuring,
    percentile_95,
    run,
)
from benchmarks.shuffles import seeded_decks, shuffles_parser
from game.rules import STOCK_RULES, Move, Position, deal, play
from game.solver import hint, warm_up


class HintedGame(NamedTuple):
    end: Position
    moves: list[Move]
    waits_ms: list[float]


def play_by_hints(position: Position) -> HintedGame:
    """Follow hints until the game is won or nothing useful is left. A loop is an error."""
    moves: list[Move] = []
    waits_ms, met = [], set()
    while not position.is_won:
        # With unlimited passes a layout does not say whether the stock has been seen.
        situation = position.layout, position.unseen_cards
        if situation in met:
            raise RuntimeError(f"The hints loop at {position.to_text()}")
        met.add(situation)
        began = time.thread_time()
        move = hint(position).move
        waits_ms.append(1000 * (time.thread_time() - began))
        if move is None:
            break
        moves.append(move)
        position = play(position, move)
    return HintedGame(position, moves, waits_ms)


def measure(options: Namespace) -> Measuring:
    warm_up()
    for key in options.rules:
        games = []
        for deck in seeded_decks(options.deals, options.seed):
            games.append(play_by_hints(deal(deck, STOCK_RULES[key])))
            yield None
        waits = [wait for game in games for wait in game.waits_ms]
        yield Figure(f"`{key}`: won", sum(game.end.is_won for game in games) / len(games), "%")
        yield Figure(f"`{key}`: median wait", median(waits), "ms")
        yield Figure(f"`{key}`: 95th percentile", percentile_95(waits), "ms")
        yield Figure(f"`{key}`: longest", max(waits), "ms")


if __name__ == "__main__":
    run(shuffles_parser(), deals=3)
