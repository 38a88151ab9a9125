from itertools import count

import pytest

from game.curation import shuffling
from tests.decks import easy_deck, easy_line
from tests.matches.playing import Entrant


@pytest.fixture
def ann(games_verified):
    return Entrant("Ann")


@pytest.fixture
def bob(games_verified):
    return Entrant("Bob")


@pytest.fixture
def easy_deals(monkeypatch):
    """Each winnable deal is the next easy deck."""
    seeds = count(100)

    def winnable(rule, grade=""):
        deck = easy_deck(next(seeds))
        return shuffling.Winnable(deck, rule, easy_line(deck, rule.key), grade)

    monkeypatch.setattr(shuffling, "winnable", winnable)
    monkeypatch.setattr(shuffling, "graded", lambda rule: winnable(rule, "gentle"))
