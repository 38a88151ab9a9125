"""The rules' and the solver's values, as choices for fields."""

from game.rules import STOCK_RULES, Scoring
from game.words import scoring_label

RULES = {key: rule.name for key, rule in STOCK_RULES.items()}
SCORINGS = {scoring.value: scoring_label(scoring) for scoring in Scoring}
VERDICTS = {"won": "Winnable", "lost": "Cannot be won", "unknown": "Could not tell"}
