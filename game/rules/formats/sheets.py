"""A spreadsheet's rows: a deal in one cell, or a card in each, and perhaps a title and a note."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from game.rules.cards import CARDS
from game.rules.formats import numbered
from game.rules.formats.text import LONGEST_LINE, Line, Source, count_cards, plain
from game.rules.reasons import Flaw

_DELIMITERS = "\t;,|"
_NAMES = {
    "deck": re.compile(r"decks?|cards|(?:card|c)[ _]?0?[01]"),
    "title": re.compile(r"titles?|(?:deal )?names?|deal title"),
    "note": re.compile(r"notes?|comments?|description"),
    "deal": re.compile(r"deals?|games?"),  # The deck, unless another column is.
}
_ANY_NAME = re.compile("deck|card|title|name|note|comment|description|deal|game|c_?0?1", re.I)
_MANY_CARDS = len(CARDS) // 2  # A deck with a slip in it is still told from a title.
_DIGITS = re.compile(r"[\d\s]{100,}")
_HEADINGS = re.compile(rf'"?[^\W\d][^:{_DELIMITERS}]*[{_DELIMITERS}][^:]*')  # But none that we know
_COMMENT = re.compile(r"\s*(?:#|//|```)")


class Header(NamedTuple):
    delimiter: str
    width: int
    columns: dict[str, int]


def names_its_delimiter(written: str) -> bool:
    """Excel's first line, such as "sep=;"."""
    return len(written) <= len("sep=; ") and written.lower().startswith("sep=")


def read_header(written: str) -> Header | None:
    """A row that names a column we know, and holds nothing that could be meant as a deal."""
    if len(written) > LONGEST_LINE or not _ANY_NAME.search(written) or ":" in written:
        return None
    delimiter = max(_DELIMITERS[::-1], key=lambda each: (written.count(each), each == ","))
    cells = [plain(cell).strip().lower() for cell in _cells(written, delimiter)]
    is_narrow = len(cells) < len(CARDS)
    if count_cards(written) or any(cell.isdecimal() and is_narrow for cell in cells):
        return None
    columns = {
        name: at
        for at, cell in reversed(list(enumerate(cells)))
        for name, pattern in _NAMES.items()
        if pattern.fullmatch(cell)
    }
    return Header(delimiter, len(cells), columns) if columns else None


def take_rows(header: Header, source: Source) -> Iterator[tuple[Line, dict[str, str]]]:
    """From the header's line to the end of the text."""
    while source.at < len(source.text):
        line, written = Line(source.line_number), source.peek_line()
        again = read_header(written)
        # A title may start with "#", as a comment does, but not with "# ".
        is_comment = _COMMENT.match(written) and not (
            re.match(r"#\S", written) and _deal_cells(_cells(written, header.delimiter)[1:])
        )
        if is_comment or (again and again.columns.keys() == header.columns.keys()):
            header = again or header
            source.move_to(source.at + len(written) + 1)
            continue
        try:
            rows = csv.reader(
                _lines(source), delimiter=header.delimiter, skipinitialspace=True, strict=True
            )
            cells = next(rows)
        except csv.Error as error:
            raise line.fault(Flaw.INVALID_CSV, detail=error) from error
        if any(plain(cell).strip() for cell in cells):
            yield line, _named(cells, header, line)


def read_lone_row(written: str, line: Line) -> dict[str, str] | None:
    """With no header, a deal and one more cell, which is its title. None if it is no such row."""
    for delimiter in _DELIMITERS:
        cells = [cell for cell in _cells(written, delimiter) if cell.strip()]
        if not (spans := _deal_cells(cells)) or spans == [slice(0, len(cells))]:
            continue
        deal, before, after = cells[spans[0]], cells[: spans[0].start], cells[spans[0].stop :]
        if _is_numbered(deal[0]) and after and after[0].strip()[0].isdecimal():
            return None  # Such as pysol:1,5
        if len(spans) > 1 or len(before + after) > 1:
            raise line.fault(Flaw.UNNAMED_COLUMNS)
        return _checked({"deck": " ".join(deal), "title": (before + after)[0]}, line)
    if line.number == 1 and _HEADINGS.fullmatch(written) and not count_cards(written):
        raise line.fault(Flaw.UNNAMED_COLUMNS)
    return None


def _named(cells: list[str], header: Header, line: Line) -> dict[str, str]:
    at = header.columns.get("deck", header.columns.get("deal"))
    if at is not None and at < len(cells) and _is_a_deal(cells[at]):
        span = slice(at, at + 1)
    elif at is not None and header.width >= len(CARDS) and "deck" in header.columns:
        span = slice(at, at + len(CARDS))
    elif (
        "deck" in header.columns
        and len(cells) == header.width
        and cells[header.columns["deck"]].strip()
    ):
        span = slice(header.columns["deck"], header.columns["deck"] + 1)
    elif len(spans := _deal_cells(cells)) == 1:
        span = spans[0]
    else:
        raise line.fault(Flaw.UNNAMED_COLUMNS if spans else Flaw.NO_DEAL_IN_ROW)
    deck = " ".join(cells[span])
    cells[span] = [""] * (1 if header.width < len(CARDS) else len(cells[span]))
    if any(cell.strip() for cell in cells[header.width :]):
        raise line.fault(Flaw.INVALID_CSV, detail="the row has more cells than the header")
    words = {name: cells[at] for name, at in header.columns.items() if at < len(cells)}
    return _checked(words | {"deck": deck}, line)


def _checked(row: dict[str, str], line: Line) -> dict[str, str]:
    if any("\ufffd" in cell for cell in row.values()):
        raise line.fault(Flaw.NOT_UTF_8)
    row["deck"] = row["deck"].replace("\n", " ")
    return {name: cell.strip() for name, cell in row.items()}


def _deal_cells(cells: list[str]) -> list[slice]:
    """Each cell that holds a deal or, failing that, the run of cells that hold a card each."""
    if whole := [slice(at, at + 1) for at, cell in enumerate(cells) if _is_a_deal(cell)]:
        return whole
    cards = [at for at, cell in enumerate(cells) if len(cell) < 8 and count_cards(plain(cell)) == 1]
    return [slice(cards[0], cards[-1] + 1)] if len(cards) >= _MANY_CARDS else []


def _is_a_deal(cell: str) -> bool:
    cell = plain(cell)
    return _is_numbered(cell) or count_cards(cell) >= _MANY_CARDS or bool(_DIGITS.fullmatch(cell))


def _is_numbered(cell: str) -> bool:
    return numbered.is_numbered(Line(0, cell)) and bool(re.search(r"[:=]\W*(ms)?\d", cell, re.I))


def _cells(written: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([written], delimiter=delimiter, skipinitialspace=True))
    return []


def _lines(source: Source) -> Iterator[str]:
    while source.at < len(source.text):
        written = source.peek_line()
        source.move_to(source.at + len(written) + 1)
        yield written + "\n"
