"""A player's actions on a game in progress."""

from collections.abc import Callable

from game import rules
from game.models import Action, Game
from game.play import assists, log
from game.play.answers import Answer
from game.refusals import Refused, Stale
from game.rules import Move
from game.words import name_move, say, tell_move

Kind = Action.Kind

MAX_ACTIONS = 10_000


def act(game: Game, *, version: int, kind: str, move: Move = "", whole: bool = False) -> Answer:
    """Do one action, or raise Stale or Refused and store nothing.

    `move` is for a move; `whole` makes Play it out play all the rest at once.
    """
    if version != game.version:
        raise Stale
    if reason := why_not(game, kind):
        raise Refused(reason)
    if kind == Kind.MOVE:
        return _move(game, move)
    if kind == Kind.PLAYOUT:
        return assists.play_it_out(game, whole=whole)
    return _PLAIN_ACTIONS[kind](game)


def why_not(game: Game, kind: str) -> str:
    """The reason that an action is not available now, if there is one.

    It never asks the solver: an unassisted player could learn from the answer.
    """
    if not game.is_playing:
        return "This game is over."
    if not game.on_table:
        return "This game is set aside. You can resume it from Statistics."
    if game.version >= MAX_ACTIONS and kind != Kind.GIVEUP:
        return f"A game can have {MAX_ACTIONS:,} actions at most. Restart it, or take a new deal."
    match kind:
        case Kind.UNDO | Kind.REWIND if not game.moves:
            return "There is nothing to undo."
        case Kind.REDO if not game.redo_line:
            return "There is nothing to redo."
        case Kind.FINISH if not rules.finishing_line(game.position):
            return "This game cannot be finished automatically yet."
        case Kind.PAUSE if game.is_paused:
            return "The game is already paused."
        case Kind.RESUME if not game.is_paused:
            return "The game is not paused."
    return ""


def available_actions(game: Game) -> list[str]:
    return [kind for kind in OTHER_ACTIONS if not why_not(game, kind)]


def _move(game: Game, move: Move) -> Answer:
    before = game.position
    try:
        log.record(game, Kind.MOVE, played=[move])
    except rules.IllegalMove as error:
        raise Refused(say(error.reason)) from error
    return Answer(spoken=tell_move(before, move, game.position), played=(move,))


def _undo(game: Game) -> Answer:
    move = game.line[-1]
    log.record(game, Kind.UNDO, back_to=log.position_after(game, game.moves - 1))
    return Answer(spoken=f"Undid: {name_move(move)}.")


def _redo(game: Game) -> Answer:
    before, move = game.position, game.redo_line[0]
    log.record(game, Kind.REDO, back_to=log.position_after(game, game.moves + 1))
    return Answer(spoken=tell_move(before, move, game.position), played=(move,))


def _finish(game: Game) -> Answer:
    line = rules.finishing_line(game.position) or ()
    log.record(game, Kind.FINISH, played=line)
    return Answer(spoken="All the cards went home.", played=line)


def _only_logged(kind: str, spoken: str) -> Callable[[Game], Answer]:
    def action(game: Game) -> Answer:
        log.record(game, kind)
        return Answer(spoken=spoken)

    return action


_PLAIN_ACTIONS: dict[str, Callable[[Game], Answer]] = {
    Kind.UNDO: _undo,
    Kind.REDO: _redo,
    Kind.HINT: assists.hint,
    Kind.NEXT: assists.show_next_move,
    Kind.REWIND: assists.rewind,
    Kind.FINISH: _finish,
    Kind.PAUSE: _only_logged(Kind.PAUSE, "Paused."),
    Kind.RESUME: _only_logged(Kind.RESUME, "Resumed."),
    Kind.GIVEUP: _only_logged(Kind.GIVEUP, "You gave this game up."),
}
OTHER_ACTIONS = (*_PLAIN_ACTIONS, Kind.PLAYOUT)
