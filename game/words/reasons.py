"""The sentence for any reason that the rules or the solver give."""

from game.rules import Move, Position
from game.rules.reasons import (
    DealFault,
    FaultOnLine,
    HintReason,
    MoveFault,
    Reason,
    SolverFault,
    WrongCards,
)
from game.words.deals import ON_LINE, deal_fault, wrong_cards
from game.words.hints import SOLVER_FAULTS, hint_reason
from game.words.moves import MOVE_FAULTS, name_move

_HINT = "{move}: {reason}."


def say(reason: Reason) -> str:
    match reason:
        case str():
            return reason
        case MoveFault():
            return MOVE_FAULTS[reason]
        case SolverFault():
            return SOLVER_FAULTS[reason]
        case HintReason():
            return hint_reason(reason)
        case DealFault():
            return deal_fault(reason)
        case WrongCards():
            return wrong_cards(reason)
        case FaultOnLine():
            return ON_LINE.format(line=reason.line, cause=say(reason.cause))


def tell_hint(move: Move, reason: Reason, position: Position) -> str:
    """Such as "7 of hearts onto the 8 of spades: uncovers a card."."""
    return _HINT.format(move=name_move(move, position), reason=say(reason))
