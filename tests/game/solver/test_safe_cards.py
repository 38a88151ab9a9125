from random import Random

from game import rules, solver
from game.solver import Verdict
from tests.decks import wander


def test_sending_safe_cards_home_never_turns_a_winnable_game_into_a_lost_one(rule):
    """Along winning lines, and a few stray moves off them, where a win is often only just on."""
    random, checked = Random(rule.key), 0
    while checked < 1500:
        start = rules.deal(rules.shuffled_deck(random), rule)
        for on_line in rules.positions_along(start, solver.solve(start, budget_ms=10).line):
            for position in [on_line, *(after for _, after in wander(on_line, checked, 2))]:
                safe = rules.safe_moves(position)
                if safe and solver.decide(position, budget_ms=10) is Verdict.WON:
                    after = rules.replay(position, safe)
                    assert solver.decide(after, budget_ms=100) is not Verdict.LOST, position
                    checked += 1
