"""What the coach finds, as values that can be stored. game/words/coach.py has their sentences."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, Self

from game.coach.steps import Step
from game.rules import Card, Move

VERSION = 3  # Raise it when stored judgements would no longer be the ones given.


class Fault(StrEnum):
    """Beside each are the cards that its reason names."""

    WRONG_KING = "wrong-king"  # The King played, and the better one.
    PLACE_TAKEN = "place-taken"  # The card played, and the twin that needed its place.
    NEEDLESS_GAP = "needless-gap"  # The same, when the card played emptied a column.
    LANDING_SENT_HOME = "landing-sent-home"  # The card played, and the one that needed it.
    BURIED_AT_HOME = "buried-at-home"  # The card played, and the one to be taken back.
    CARD_COVERED = "card-covered"  # The card played, and the one under it that had to go home.
    PACKET_SHIFTED = "packet-shifted"  # The card taken, and the one that this put out of reach.
    CARD_PASSED = "card-passed"  # The waste's card, which the draw put out of reach.
    PASS_SPENT = "pass-spent"  # The waste's card, which it would take a pass to see again.


@dataclass(frozen=True)
class Reason:
    fault: Fault
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Judgement:
    number: int
    played: Move
    share: float  # Of the possible layouts, those that can still be won after it.
    better_share: float
    better: Step = ()  # Empty unless the move was a mistake or a slip.
    cost: float = 0.0  # The gap, less any part that the better step owes to putting off a guess.
    is_mistake: bool = False
    why: Reason | None = None
    way: Step = ()  # The better step, and then the moves of seen cards that show its point.

    @property
    def is_slip(self) -> bool:
        return bool(self.better) and not self.is_mistake

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        why = data["why"] and Reason(Fault(data["why"]["fault"]), tuple(data["why"]["cards"]))
        steps: dict[str, Any] = {name: tuple(data[name]) for name in ("better", "way")}
        return cls(**{**data, **steps, "why": why})


class Outcome(StrEnum):
    WON = "won"
    MISTAKE = "mistake"
    BAD_LUCK = "bad-luck"
    UNWINNABLE = "unwinnable"
    GAVE_UP = "gave-up"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    share: float  # Of the last position's possible layouts.
    turning: Judgement | None = None  # Of the choice that lost the real layout.

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        turning = data["turning"] and Judgement.from_json(data["turning"])
        return cls(Outcome(data["outcome"]), data["share"], turning)
