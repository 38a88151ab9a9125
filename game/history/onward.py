"""Where a finished game leads."""

from dataclasses import dataclass

from game.models import Game


@dataclass(frozen=True, slots=True)
class Step:
    """A deal to play next."""

    code: str
    rule: str
    scoring: str


def step_after(game: Game) -> Step | None:
    return None
