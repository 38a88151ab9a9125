"""A player's settings. Only choices that were made are stored, so two players' sets can merge."""

from dataclasses import dataclass
from typing import Any

_MODE = ("rule", "scoring")  # One choice in two parts: not every scoring fits every rule.


@dataclass(frozen=True, slots=True)
class Preferences:
    theme: str = "auto"
    felt: str = "green"
    back: str = "red"
    deck: str = "two"
    cards: str = "normal"
    speed: str = "normal"
    stock_side: str = "left"
    show_score: bool = True
    show_clock: bool = True
    one_tap: bool = False
    sound: bool = False
    shortcuts: bool = True
    # The next deal
    rule: str = "d1"
    scoring: str = "standard"
    kind: str = "winnable"
    # Whether the one warning before a first help has been given
    warned: bool = False


def merged(*, own: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """One player's stored choices, with another's in the gaps."""
    taken = _MODE if own.keys() & _MODE else ()
    return {name: value for name, value in other.items() if name not in taken} | own
