"""One stock's next pass after none, one, two and three cards have been taken from it."""

from game.learn.exercises.packets import stock_alone
from game.learn.strips import Strip
from game.rules import DRAW, replay

_START = stock_alone(["3H", "2H", "AH", "9C", "5D", "JS", "8H", "QC", "6D", "TS", "7H", "4C"])
_TAKES = ("AH:f", "2H:f", "3H:f")


def shifted_passes() -> list[Strip]:
    afters = (replay(_START, (DRAW, *_TAKES[:taken])) for taken in range(len(_TAKES) + 1))
    return [Strip.of_next_pass(after) for after in afters]
