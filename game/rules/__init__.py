"""Klondike's rules, as pure functions over immutable positions. Nothing here knows of Django.

>>> position = deal(shuffled_deck(), STOCK_RULES["d3"])
>>> position = play(position, legal_moves(position)[0])
"""

from game.rules.cards import (
    CARDS,
    RANKS,
    SUITS,
    Card,
    Deck,
    InvalidDeck,
    card_name,
    make_deck,
    shuffled_deck,
)
from game.rules.dead_end import has_no_moves_left
from game.rules.finish import finishing_cost, finishing_line
from game.rules.modes import DEFAULT_RULE, STOCK_RULES, Mode, Scoring, StockRule
from game.rules.moves import (
    DRAW,
    REDEAL,
    IllegalMove,
    MalformedMove,
    Move,
    legal_moves,
    play,
    positions_along,
    replay,
    split_move,
)
from game.rules.position import Column, Position, arrange, deal
from game.rules.safe_cards import has_safe_card, safe_moves
from game.rules.scoring import score

__all__ = [
    "CARDS",
    "DEFAULT_RULE",
    "DRAW",
    "RANKS",
    "REDEAL",
    "STOCK_RULES",
    "SUITS",
    "Card",
    "Column",
    "Deck",
    "IllegalMove",
    "InvalidDeck",
    "MalformedMove",
    "Mode",
    "Move",
    "Position",
    "Scoring",
    "StockRule",
    "arrange",
    "card_name",
    "deal",
    "finishing_cost",
    "finishing_line",
    "has_no_moves_left",
    "has_safe_card",
    "legal_moves",
    "make_deck",
    "play",
    "positions_along",
    "replay",
    "safe_moves",
    "score",
    "shuffled_deck",
    "split_move",
]
