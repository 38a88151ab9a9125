"""What a puzzle says. Until it is answered, nothing here names the answer's card."""

from collections.abc import Sequence

from game.coach import Judgement
from game.coach.puzzles import Mark
from game.rules import Move, Position, replay
from game.words.coach import explain, name_step
from game.words.moves import tell_move

TASK = "Your move.", "The cards that you can see are enough. Drawing counts as a move too."
PREPARING = "Go on.", "Nothing is settled yet: that move can be taken back."
WAITS = "That can wait.", "It does no harm, but it leaves the real choice for later. Try again."
WRONG, SHOWN = "Not that one.", "The answer."
HEADINGS = {Mark.RIGHT: "Right.", Mark.AS_GOOD: "That does as well as our answer."}
COMES_BACK = "This puzzle comes back tomorrow."
WASTE, STOCK = "The waste, from the bottom up", "The stock, from the next draw on"
UNDONE = "Undone."
NOT_ITS_MOVES = "Those moves do not belong to this puzzle."
NO_MORE_MOVES = "A puzzle goes no further than that. Undo, or start again."

_WRONG = "It leaves {share:.0%} of the possible layouts winnable, and the best move {best:.0%}."
_ANSWER = "{way}. That leaves {best:.0%} of the possible layouts winnable."
_OWN_MISTAKE = "In your game you chose to {move}, which left {share:.0%}."
_TRAP = "The trap was to {move}, which left {share:.0%}."


def tell_wrong(share: float, mistake: Judgement) -> str:
    return _WRONG.format(share=share, best=mistake.better_share)


def tell_answer(position: Position, mistake: Judgement, *, is_own: bool) -> str:
    move = name_step(position, [mistake.played])
    answer = _ANSWER.format(way=name_step(position, mistake.way), best=mistake.better_share)
    wrong = _OWN_MISTAKE if is_own else _TRAP
    wrong = wrong.format(move=move[0].lower() + move[1:], share=mistake.share)
    return f"{answer}\n{wrong} {explain(mistake.why) if mistake.why else ''}".rstrip()


def tell_preparation(start: Position, moves: Sequence[Move]) -> str:
    return tell_move(replay(start, moves[:-1]), moves[-1], replay(start, moves))
