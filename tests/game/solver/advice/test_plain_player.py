from random import Random

from benchmarks.shuffles import seeded_decks
from game.rules import deal
from game.solver import Verdict, decide, plain_wins, winnable_deal


def test_it_never_wins_a_lost_deal(rule):
    positions = [deal(deck, rule) for deck in seeded_decks(100, seed=1)]
    lost = [position for position in positions if decide(position, budget_ms=5) is Verdict.LOST]
    assert {plain_wins(position, plays=20, seed=0) for position in lost} == {0}


def test_its_wins_tell_easy_winnable_deals_from_hard_ones(rule):
    random = Random(2)
    positions = [deal(winnable_deal(rule, random)[0], rule) for _ in range(100)]
    wins = [plain_wins(position, plays=100, seed=0) for position in positions]
    assert min(wins) == 0
    assert max(wins) >= 50
    assert len(set(wins)) >= 15
    assert wins == [plain_wins(position, plays=100, seed=0) for position in positions]
    assert wins != [plain_wins(position, plays=100, seed=1) for position in positions]
