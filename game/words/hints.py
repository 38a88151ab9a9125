"""What the solver has to say. A hint's reason follows its move, so it has no capital or stop."""

from game.rules.reasons import HintReason, Objection, Purpose, SolverFault
from game.words.cards import card_name, child_name, kind_name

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
_OBJECTIONS = {
    Objection.CAN_WAIT: "{reason}; the {card} loses nothing by waiting",
    Objection.LOOK_FIRST: "{reason}; the {card} can wait, as a first look at the stock is free",
    Objection.NOT_NEEDED: "{reason}; nothing needs the {card} yet, and it would use up a place",
    Objection.BURIES_IT: "{reason}; playing the {card} would shift the packets and bury it",
    Objection.TAKES_PLACE: "{reason}; the {card} would take its place",
    Objection.HOLDS_IT: "{reason}; keep the {card} to hold it",
    Objection.MAY_HOLD_A_CARD: "{reason}; keep the {card}, which may have to hold a {child}",
    Objection.TWIN_MAY_NEED_PLACE: "{reason}; the {card} waits, as the other {kind} may need "
    "its new place",
    Objection.KING_MAY_NEED_COLUMN: "{reason}; the {card} waits, as another King may need the "
    "empty column",
    Objection.SHIFTS_PACKETS: "{reason}; the {card} would shift the packets, and looks less likely "
    "to win",
    Objection.WINS_LESS: "{reason}; playing the {card} now looks less likely to win",
    Objection.WINS_LESS_INSTEAD: "{reason}; playing the {card} instead looks less likely to win",
    Objection.NO_BETTER: "{reason}; playing the {card} now looks no better",
}


def hint_reason(reason: HintReason) -> str:
    names = dict(zip(("card", "twin"), map(card_name, reason.cards), strict=False))
    text = (_PLACE_FOR_EITHER if "twin" in names else _PURPOSES[reason.purpose]).format(**names)
    if not reason.passed_over:
        return text
    card, objection = reason.passed_over
    return _OBJECTIONS[objection].format(
        reason=text, card=card_name(card), kind=kind_name(card), child=child_name(card)
    )
