"""A deal's link or code. It holds no cards, so only the site that gave it out can open it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl

from game.rules.formats.text import LONGEST_LINE, count_cards, plain
from game.rules.modes import STOCK_RULES

_LINK = re.compile(
    r"(?:\S*/)?deals/(?!paste\b)(?P<code>[\w-]{1,40})/?(?:\?(?P<query>[^\s#]*))?(?:#\S*)?"
)
# A code has 12 characters. One more or less is a mistyped code rather than a card.
_CODE = re.compile(r"(?:deal\s+)?(?P<code>[a-z0-9]{11,13})")
_AROUND = "<>()\"'.,; \t\r\n"


class Link(NamedTuple):
    code: str
    mode: dict[str, str]  # Its `rule` and `scoring`, as far as they are real and fit each other.


def read_link(text: str) -> Link | None:
    if len(text) > LONGEST_LINE:
        return None
    text = plain(text).strip(_AROUND).lower()
    if found := _LINK.fullmatch(text):
        return Link(
            found["code"], _mode(dict(parse_qsl((found["query"] or "").replace("&amp;", "&"))))
        )
    found = _CODE.fullmatch(text)
    if found and not found["code"].isdecimal() and not count_cards(found["code"]):
        return Link(found["code"], {})
    return None


def _mode(query: dict[str, str]) -> dict[str, str]:
    mode = {"rule": query["rule"]} if query.get("rule") in STOCK_RULES else {}
    rules = [STOCK_RULES[mode["rule"]]] if mode else STOCK_RULES.values()
    if any(query.get("scoring") in rule.scorings for rule in rules):
        mode["scoring"] = query["scoring"]
    return mode
