"""Puts the values of the rules and the solver into a player's words. Nothing here knows of Django.

Each text is a whole sentence or phrase with named blanks, so that it could be translated.

>>> say(MoveFault.NO_PASSES_LEFT), name_move("7H:f")
('No passes left.', '7 of hearts to its foundation')
"""

from game.words.cards import SUIT_NAMES, card_name
from game.words.deals import IN_PROGRESS
from game.words.modes import rule_summary, scoring_label
from game.words.money import dollars
from game.words.moves import (
    COLUMN_RULE,
    EMPTY_COLUMN_RULE,
    FOUNDATION_RULE,
    NO_PASSES_LEFT,
    name_move,
    tell_move,
    tell_safe_moves,
)
from game.words.reasons import say, tell_hint

__all__ = [
    "COLUMN_RULE",
    "EMPTY_COLUMN_RULE",
    "FOUNDATION_RULE",
    "IN_PROGRESS",
    "NO_PASSES_LEFT",
    "SUIT_NAMES",
    "card_name",
    "dollars",
    "name_move",
    "rule_summary",
    "say",
    "scoring_label",
    "tell_hint",
    "tell_move",
    "tell_safe_moves",
]
