"""The names of the cards."""

from game.rules import Card

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}
_CARD = "{rank} of {suit}"


def card_name(card: Card) -> str:
    """As a player says it: "10 of hearts"."""
    return _CARD.format(rank=_RANK_NAMES.get(card[0], card[0]), suit=SUIT_NAMES[card[1]])
