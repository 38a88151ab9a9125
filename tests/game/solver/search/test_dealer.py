from random import Random

from benchmarks.shuffles import seeded_decks
from game.rules import DEFAULT_RULE, deal, replay
from game.solver import Verdict, decide, winnable_deal
from game.solver.search.dealer import quick_win


def test_a_winnable_deal_comes_with_a_line_that_wins_under_its_rule(rule):
    deck, line = winnable_deal(rule, Random(1))
    assert replay(deal(deck, rule), line).is_won


def test_deals_repeat_only_when_seeded():
    assert winnable_deal(DEFAULT_RULE, Random(1)) == winnable_deal(DEFAULT_RULE, Random(1))
    assert winnable_deal(DEFAULT_RULE) != winnable_deal(DEFAULT_RULE)


def test_the_dealer_passes_over_few_winnable_shuffles(rule):
    decks = seeded_decks(100, seed=2)
    winnable = [d for d in decks if decide(deal(d, rule), budget_ms=200) is not Verdict.LOST]
    assert sum(quick_win(deck, rule) is None for deck in winnable) < len(winnable) / 10
