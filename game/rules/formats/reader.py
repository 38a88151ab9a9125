"""Splits a text into deals, whatever mix of formats it holds, and reads each."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from game.rules.cards import Deck
from game.rules.formats import board, numbered, objects, one_line, sheets
from game.rules.formats.text import Line, Source, UnreadableDeals
from game.rules.reasons import DealFault, Flaw

MOST_DEALS = 200_000
LONGEST_TITLE = 80
LONGEST_NOTE = 2_000
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")  # JSON can spell these, but no database takes them.


class ReadDeal(NamedTuple):
    line: int
    deck: Deck
    title: str = ""
    note: str = ""


def decode(data: bytes) -> str:
    """A byte that is not UTF-8 may stand in a comment. Anywhere else the reader names its line."""
    return data.decode("utf-8-sig", errors="replace")


def read_deals(text: str, *, limit: int = MOST_DEALS) -> list[ReadDeal]:
    """Every deal, or UnreadableDeals. Counting comes first, as it is far quicker than reading."""
    unread = list(islice(_split(Source(text)), limit + 1))
    if not unread:
        raise UnreadableDeals(DealFault(Flaw.NO_DEAL, {}))
    if len(unread) > limit:
        raise unread[-1][0].fault(Flaw.TOO_MANY_DEALS, limit=limit)
    return [read() for _, read in unread]


def read_decks(text: str) -> list[Deck]:
    return [deal.deck for deal in read_deals(text)]


def _split(source: Source) -> Iterator[tuple[Line, Callable[[], ReadDeal]]]:
    while source.skip_gap():
        if objects.starts_objects(source):
            for line, fields in objects.take_objects(source):
                yield line, partial(_titled, line, fields)
            continue
        written = source.peek_line()
        if header := sheets.read_header(written):
            for line, row in sheets.take_rows(header, source):
                yield line, partial(_row, line, row)
            continue
        line = source.take_line()
        if board.starts_board(line):
            yield line, partial(_board, line, board.take_board(line, source))
        elif not line.is_empty and not sheets.names_its_delimiter(written):
            yield line, partial(_line_or_row, line, written)


def _board(first: Line, lines: list[Line]) -> ReadDeal:
    return ReadDeal(first.number, board.read_board(lines))


def _line_or_row(line: Line, written: str) -> ReadDeal:
    try:
        return ReadDeal(line.number, _read_line(line))
    except UnreadableDeals:
        if row := sheets.read_lone_row(written, line):
            return _row(line, row)
        raise


def _read_line(line: Line) -> Deck:
    read = numbered.read_numbered if numbered.is_numbered(line) else one_line.read_one_line
    return read(line)


def _row(line: Line, row: dict[str, str]) -> ReadDeal:
    return _with_words(line, _read_line(Source(row["deck"], line.number).take_line()), row)


def _titled(line: Line, fields: dict[str, Any]) -> ReadDeal:
    return _with_words(line, objects.read_object(fields, line), fields)


def _with_words(line: Line, deck: Deck, fields: dict[str, Any]) -> ReadDeal:
    def words(name: str, longest: int) -> str:
        value = fields.get(name) or ""
        if not isinstance(value, str) or len(value) > longest or _UNSTORABLE.search(value):
            raise line.fault(Flaw.FIELD_NOT_TEXT, field=name, limit=longest)
        return value

    return ReadDeal(line.number, deck, words("title", LONGEST_TITLE), words("note", LONGEST_NOTE))
