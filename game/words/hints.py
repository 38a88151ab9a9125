"""What the solver has to say. A hint's reason follows its move, so it has no capital or stop."""

from game.rules.reasons import HintReason, Purpose, SolverFault
from game.words.cards import card_name

SOLVER_FAULTS = {SolverFault.BUSY: "The solver is busy. Try again in a moment."}

_PURPOSES = {
    Purpose.NOTHING_LEFT: "nothing useful left",
    Purpose.SHOWS_NEW_CARDS: "shows new cards",
    Purpose.LEADS_TO_CARD: "leads to the {card}",
    Purpose.MAKES_WAY: "makes way for the {card}",
    Purpose.COMES_BACK_TO_MAKE_WAY: "comes back to make way for the {card}",
    Purpose.FREES_CARD: "frees the {card}",
    Purpose.FREES_CARD_FOR_HOME: "frees the {card} for its foundation",
    Purpose.UNCOVERS_CARD: "uncovers a card",
    Purpose.EMPTIES_COLUMN: "empties a column",
    Purpose.BUILDS_FOUNDATION: "builds a foundation",
    Purpose.MAKES_PLACE: "makes a place for the {card}",
    Purpose.STARTS_COLUMN: "starts a column",
    Purpose.BRINGS_INTO_PLAY: "brings a card into play",
}
_PLACE_FOR_EITHER = "makes a place for the {card} or the {twin}"
_PASSING_OVER = "{reason}; pass over the {card} for now"


def hint_reason(reason: HintReason) -> str:
    names = dict(zip(("card", "twin"), map(card_name, reason.cards), strict=False))
    text = (_PLACE_FOR_EITHER if "twin" in names else _PURPOSES[reason.purpose]).format(**names)
    if reason.passed_over:
        return _PASSING_OVER.format(reason=text, card=card_name(reason.passed_over))
    return text
