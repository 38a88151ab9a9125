"""Stock rules and scorings."""

from game.rules import Scoring, StockRule

_SCORINGS = {
    Scoring.STANDARD: "Standard",
    Scoring.VEGAS: "Vegas",
    Scoring.CUMULATIVE: "Cumulative Vegas",
}
_BY_PASSES = {None: "Draw {draw}, unlimited passes", 1: "Draw {draw}, one pass"}
_SEVERAL_PASSES = "Draw {draw}, {passes} passes"


def scoring_label(scoring: Scoring) -> str:
    return _SCORINGS[scoring]


def rule_summary(rule: StockRule) -> str:
    return _BY_PASSES.get(rule.passes, _SEVERAL_PASSES).format(draw=rule.draw, passes=rule.passes)
