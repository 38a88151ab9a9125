"""Cards and decks. A card is its own notation, such as "TH"."""

import secrets
from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING

from game.rules.reasons import DealFault, Flaw, WrongCards
from game.rules.wording import ReasonedError, constants
from game.rules.wording import card_name as card_name

Card = str
Deck = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13
CARDS: Deck = tuple(rank + suit for suit in SUITS for rank in RANKS)

_RANK_OF = {card: RANKS.index(card[0]) + 1 for card in CARDS}

if not TYPE_CHECKING:  # Or any misspelt name in this module would pass for one of these.
    __getattr__ = constants(__name__, "SUIT_NAMES")


class InvalidDeck(ReasonedError, ValueError):
    """The cards are not the 52, once each."""


def rank_of(card: Card) -> int:
    """1 for an Ace, up to 13 for a King."""
    return _RANK_OF[card]


def suit_of(card: Card) -> str:
    return card[1]


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def make_card(rank: int, suit: str) -> Card:
    return RANKS[rank - 1] + suit


def builds_on(card: Card, parent: Card) -> bool:
    """Whether `card` may lie on `parent` in a column."""
    return _RANK_OF[card] + 1 == _RANK_OF[parent] and is_red(card) != is_red(parent)


def make_deck(cards: Iterable[Card]) -> Deck:
    """Check that the cards are a whole deck, and say what is wrong if they are not."""
    deck = tuple(cards)
    counts = Counter(deck)
    for card in counts:
        if card not in _RANK_OF:
            raise InvalidDeck(DealFault(Flaw.NOT_A_CARD, {"word": card[:20]}))
    repeated = tuple((card, count) for card, count in counts.items() if count > 1)
    missing = tuple(card for card in CARDS if card not in counts)
    if repeated or missing:
        raise InvalidDeck(WrongCards(len(deck), repeated, missing))
    return deck


def shuffled_deck(random: Random | None = None) -> Deck:
    """A secure shuffle. Only tests and measurements pass a seeded `random`."""
    cards = list(CARDS)
    (random or secrets.SystemRandom()).shuffle(cards)
    return tuple(cards)
