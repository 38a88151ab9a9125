"""PySol's and fc-solve's board text, and Klondike-Solver's variant: a talon, then seven columns."""

import re

from game.rules.cards import Card, Deck
from game.rules.formats.text import (
    SEPARATORS,
    Line,
    Source,
    cards_in,
    check_column,
    check_stock,
    in_dealing_order,
    whole_deck,
    words_in,
)
from game.rules.position import COLUMN_COUNT
from game.rules.reasons import Flaw

_HEADING = re.compile(rf"[{SEPARATORS}]*(FOUNDATIONS|TALON)\s*:(.*)")
_EMPTY_FOUNDATION = re.compile("[CDHS♠-♧]-0")
_FACE_DOWN_THEN_ONE_UP = re.compile(rf"(?:[{SEPARATORS}]*<[^<>]*>)*(?P<up>[^<>]*)")


def starts_board(line: Line) -> bool:
    return bool(_HEADING.match(line.content))


def take_board(first: Line, source: Source) -> list[Line]:
    """The talon's line and the columns' lines, for the board that starts at `first`."""
    heading, rest = _split_heading(first)
    if heading == "FOUNDATIONS" and not all(map(_EMPTY_FOUNDATION.fullmatch, words_in(rest))):
        raise first.fault(Flaw.CARD_HOME)
    lines = [first] if heading == "TALON" else []
    while len(lines) <= COLUMN_COUNT and source.skip_gap():
        line = source.take_line()
        if line.is_empty:
            continue
        if _split_heading(line)[0] != ("" if lines else "TALON"):
            if not lines:
                raise line.fault(Flaw.TALON_EXPECTED)
            raise line.fault(Flaw.COLUMN_EXPECTED, column=len(lines))
        lines.append(line)
    if len(lines) <= COLUMN_COUNT:
        raise first.fault(Flaw.TOO_FEW_COLUMNS, size=len(lines[1:]), expected=COLUMN_COUNT)
    return lines


def read_board(lines: list[Line]) -> Deck:
    stock = _read_talon(lines[0])
    columns = [_read_column(number, line) for number, line in enumerate(lines[1:], start=1)]
    seen, at_fault = set[Card](), lines[0]
    for line, cards in zip(lines, (stock, *columns), strict=True):
        if len(seen) + len(cards) > len(seen := seen.union(cards)):
            at_fault = line
            break
    return whole_deck(in_dealing_order(columns, stock), at_fault)


def _split_heading(line: Line) -> tuple[str, str]:
    found = _HEADING.match(line.content)
    return (found[1], found[2]) if found else ("", line.content)


def _read_talon(line: Line) -> list[Card]:
    waste, _, rest = _split_heading(line)[1].rpartition("==>")
    stock, _, after = rest.partition("<==")
    if _cards(f"{waste} {after}", line):
        raise line.fault(Flaw.CARD_IN_WASTE)
    cards = _cards(stock, line)
    check_stock(cards, line)
    return cards


def _read_column(number: int, line: Line) -> list[Card]:
    text = line.content.replace(":", " ", 1)
    cards = _cards(text, line)
    check_column(number, cards, line)
    # A typed board may leave the brackets out, but any that it has must fit a fresh deal.
    marked = _FACE_DOWN_THEN_ONE_UP.fullmatch(text)
    if "<" in text and not (marked and len(cards_in(marked["up"], line)) == 1):
        raise line.fault(Flaw.WRONG_CARDS_FACE_UP, column=number)
    return cards


def _cards(text: str, line: Line) -> list[Card]:
    return cards_in(re.sub("[<>]", " ", text), line)
