"""The one door from the rules and the solver up to game.words.

They deal in values, but their public API also promises text: `str(error)`, `Hint.reason`,
`card_name` and a few more. That text is fetched through here, so no sentence is written twice.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from game.rules.reasons import Reason

if TYPE_CHECKING:
    from game.rules.modes import Scoring, StockRule


def _words() -> Any:
    from game import words  # Not at the top, as game.words imports the rules.

    return words


def say(reason: Reason) -> str:
    return str(_words().say(reason))


def card_name(card: str) -> str:
    return str(_words().card_name(card))


def rule_summary(rule: "StockRule") -> str:
    return str(_words().rule_summary(rule))


def scoring_label(scoring: "Scoring") -> str:
    return str(_words().scoring_label(scoring))


def constants(module: str, *names: str) -> Callable[[str], Any]:
    """A `__getattr__` by which a module offers these constants of game.words as its own."""

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(_words(), name)

    return find


class ReasonedError(Exception):
    """Raised with a reason, which it keeps as `reason`. Its text is that reason in words."""

    def __init__(self, *args: object) -> None:
        if len(args) == 1 and isinstance(args[0], Reason):
            super().__init__(say(args[0]))
            self.reason: Reason = args[0]
        else:
            super().__init__(*args)
            self.reason = str(self)
