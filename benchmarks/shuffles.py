"""The seeded shuffles that the measurements share."""

from argparse import ArgumentParser
from random import Random

from benchmarks.harness import count
from game.rules import STOCK_RULES, Deck, shuffled_deck


def seeded_decks(count: int, seed: int = 0) -> list[Deck]:
    """A longer list with the same seed starts with the same decks."""
    random = Random(seed)
    return [shuffled_deck(random) for _ in range(count)]


def shuffles_parser(deals: int | None = 1000) -> ArgumentParser:
    """The command line of a script that measures each stock rule on the same shuffles."""
    parser = ArgumentParser()
    parser.add_argument("--deals", type=count, default=deals)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rules", nargs="+", choices=STOCK_RULES, default=list(STOCK_RULES))
    return parser
