"""Deals written on one line in our dealing order: as cards, or as Klondike-Solver's digits."""

from game.rules.cards import CARDS, RANKS, SUITS, Deck
from game.rules.formats import links
from game.rules.formats.text import Line, cards_in, whole_deck, words_in
from game.rules.reasons import Flaw

_CARD_OF_DIGITS = {
    f"{rank_number:02}{suit_number}": rank + suit
    for rank_number, rank in enumerate(RANKS, start=1)
    for suit_number, suit in enumerate(SUITS, start=1)
}
_DIGIT_COUNT = 3 * len(CARDS)
_LONGEST_GAME_NUMBER = 21


def read_one_line(line: Line) -> Deck:
    content = line.content
    if content.startswith("GAME:"):
        raise line.fault(Flaw.KLONDIKE_SOLVER_NUMBER, expected=_DIGIT_COUNT)
    if (digits := "".join(words_in(content))).isdecimal():
        return _read_digits(digits, line)
    if links.read_link(content):
        raise line.fault(Flaw.LINK_OR_CODE)
    if "://" in content:
        raise line.fault(Flaw.OTHER_ADDRESS)
    return whole_deck(cards_in(content, line), line)


def _read_digits(digits: str, line: Line) -> Deck:
    if len(digits) <= _LONGEST_GAME_NUMBER:
        raise line.fault(Flaw.NUMBER_WITHOUT_PROGRAM, number=digits)
    if len(digits) != _DIGIT_COUNT:
        raise line.fault(Flaw.DIGIT_COUNT, size=len(digits), expected=_DIGIT_COUNT)
    triples = [digits[at : at + 3] for at in range(0, _DIGIT_COUNT, 3)]
    return whole_deck([_CARD_OF_DIGITS.get(triple, triple) for triple in triples], line)
