"""What a finished game's panel tells. It is read from what is stored, so a reload repeats it."""

from dataclasses import dataclass
from enum import IntEnum, auto

from game.history.onward import Step, step_after
from game.models import Game
from game.signals import result_asked


class Weight(IntEnum):
    """How much a line matters, least first."""

    NOTE = auto()
    RANK = auto()
    RUNG = auto()
    RECORD = auto()
    STREAK = auto()
    TROPHY = auto()
    PODIUM = auto()
    COMPLETED = auto()  # A month or a collection


@dataclass(frozen=True, slots=True)
class Line:
    """All that there is to say of one kind, such as every record that the game set."""

    weight: Weight
    template: str  # An <li>, which is given `about`.
    about: object


@dataclass(frozen=True, slots=True)
class Result:
    game: Game
    lines: list[Line]  # The best first
    step: Step | None  # None for a new deal
    cards_home: int
    open_code: str  # Empty unless anyone may play the deal.


def result_of(game: Game) -> Result:
    lines = [] if game.is_study else _lines(game)
    return Result(
        game=game,
        lines=sorted(lines, key=lambda line: line.weight, reverse=True),
        step=step_after(game),
        cards_home=game.position.cards_home,
        open_code=game.deal.code if game.deal.is_open else "",
    )


def _lines(game: Game) -> list[Line]:
    return [line for _, line in result_asked.send(Game, game=game) if line]
