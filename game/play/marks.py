"""Which mark an action leads to."""

from game.models import Action, Mark

Kind = Action.Kind

HELP = frozenset({Kind.UNDO, Kind.REDO, Kind.HINT, Kind.NEXT, Kind.REWIND, Kind.PLAYOUT})


def mark_after(mark: str, kind: str, *, plays: bool = True) -> str:
    """`plays` is false for a Play it out that found no move to play."""
    if kind == Kind.PLAYOUT and plays:
        return Mark.PRACTICE
    return Mark.ASSISTED if kind in HELP and mark == Mark.UNASSISTED else mark
