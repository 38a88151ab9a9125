"""What each move is worth."""

from game.rules.cards import CARDS
from game.rules.modes import Scoring, StockRule
from game.rules.position import Position

TO_FOUNDATION = 10
WASTE_TO_COLUMN = 5
TURN_CARD = 5
FROM_FOUNDATION = -15
DRAW_1_REDEAL = -100
DRAW_3_REDEAL = -20
DRAW_3_FREE_REDEALS = 2

VEGAS_STAKE = 52
VEGAS_PER_CARD = 5
VEGAS_WIN = VEGAS_PER_CARD * len(CARDS) - VEGAS_STAKE


def redeal_points(rule: StockRule, earlier_redeals: int) -> int:
    if rule.draw == 1:
        return DRAW_1_REDEAL
    return 0 if earlier_redeals < DRAW_3_FREE_REDEALS else DRAW_3_REDEAL


def redeal_cost(position: Position) -> int:
    """The Standard points that a redeal would take now: never more than there are."""
    if position.redeals_left == 0:
        return 0
    return min(-redeal_points(position.rule, position.redeals), position.standard_score)


def vegas_score(position: Position) -> int:
    """Depends on the cards home alone, so no loop of moves earns money."""
    return VEGAS_PER_CARD * max(position.cards_home - position.solver_cards, 0) - VEGAS_STAKE


def score(position: Position, scoring: Scoring) -> int:
    """This deal's score. A Cumulative Vegas total adds up several of these."""
    return position.standard_score if scoring is Scoring.STANDARD else vegas_score(position)
