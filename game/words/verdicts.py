"""What a review opens with: how the game was decided, in plain words."""

from typing import NamedTuple

from game.coach import Ending, Outcome


class Said(NamedTuple):
    heading: str
    text: str


STILL_LOOKING = Said("A hard one to call", "The coach needs a longer look at where it was lost.")
_WON = Said("You won", "The coach is looking for moves that put the win at risk.")
_FLAWLESS = Said("Won without a mistake", "No move of yours gave away much of your chances.")
_WON_DESPITE = "Won, despite {mistakes}"
_GOT_AWAY = (
    "The cards forgave {them} this time. With another layout {they} could have lost the game."
)
_PLAYED_OUT = Said("The solver finished it", "Only the moves that you made yourself are judged.")
_MISTAKE = Said(
    "A mistake lost it",
    "It could be won until move {number}, when the cards you had seen pointed to a better move.",
)
_BAD_LUCK = "Bad luck"
_NO_WAY_TO_KNOW = "{moves} lost it, but nothing you had seen made another move clearly better."
_ONLY_A_SLIP = "{moves} lost it. Another move had somewhat better odds: a slip, not a mistake."
_LOST_EITHER_WAY = (
    "{moves} lost it. Another move had better odds, but as the cards lay it would have lost too."
)
_UNWINNABLE = Said(
    "This deal could never be won",
    "No line of play wins it under this rule, so no move of yours lost it.",
)
_GAVE_UP = Said(
    "It could still be won", "No move lost this game: a win was there when you stopped."
)
_UNTOUCHED = Said("This deal could be won", "You left it before your first move.")
_UNDECIDED = "The coach could not tell"
_LOST_SOMEWHERE = "{moves} lost it, but whether by a mistake or by bad luck is not clear."
_TOO_HARD = "The solver ran out of time before it found where, or whether, this game was lost."


def tell_ending(
    ending: Ending, *, moves: int, last_winnable: int | None, first_lost: int | None
) -> Said:
    """Of a game that was not won."""
    turning = ending.turning
    if ending.outcome is Outcome.UNWINNABLE:
        return _UNWINNABLE
    if ending.outcome is Outcome.GAVE_UP:
        return _GAVE_UP if moves else _UNTOUCHED
    if ending.outcome is Outcome.MISTAKE and turning:
        return Said(_MISTAKE.heading, _MISTAKE.text.format(number=turning.number))
    if last_winnable is None or first_lost is None:
        return Said(_UNDECIDED, _TOO_HARD)
    first, last = (turning.number,) * 2 if turning else (last_winnable + 1, first_lost)
    which = f"Move {first}" if first == last else f"One of moves {first} to {last}"
    if ending.outcome is Outcome.UNDECIDED:
        return Said(_UNDECIDED, _LOST_SOMEWHERE.format(moves=which))
    text = _NO_WAY_TO_KNOW
    if turning and turning.better:
        text = _LOST_EITHER_WAY if turning.is_mistake else _ONLY_A_SLIP
    return Said(_BAD_LUCK, text.format(moves=which))


def tell_lost_before_study(number: int) -> Said:
    text = f"Move {number} of the game that it came from had already lost it."
    return Said("Lost before the study began", text)


def tell_win(*, mistakes: int | None, by_solver: bool) -> Said:
    """`mistakes` is None while they are being counted."""
    if by_solver:
        return _PLAYED_OUT
    if not mistakes:
        return _WON if mistakes is None else _FLAWLESS
    count, them, they = (
        ("a mistake", "it", "it") if mistakes == 1 else (f"{mistakes} mistakes", "them", "they")
    )
    return Said(_WON_DESPITE.format(mistakes=count), _GOT_AWAY.format(them=them, they=they))
