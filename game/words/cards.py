"""The names of the cards."""

from game.rules import RANKS, Card
from game.rules.cards import is_red

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_CARD = "{rank} of {suit}"
_BLACK, _RED = "black {rank}", "red {rank}"


def card_name(card: Card) -> str:
    """As a player says it: "10 of hearts"."""
    return _CARD.format(rank=_RANK_NAMES.get(card[0], card[0]), suit=SUIT_NAMES[card[1]])


def kind_name(card: Card) -> str:
    """What the card and its twin both are: "red 10"."""
    return (_RED if is_red(card) else _BLACK).format(rank=_RANK_NAMES.get(card[0], card[0]))


def child_name(card: Card) -> str:
    """What may lie on this card in a column: "black 9"."""
    return kind_name(RANKS[RANKS.index(card[0]) - 1] + ("S" if is_red(card) else "H"))
