"""Rebuilds every game from its log, and reports each stored value that differs."""

from collections.abc import Iterator

from game import rules
from game.history.merging import on_deals_met_before
from game.models import Action, Game, Solution
from game.play import log, vegas
from game.rules import STOCK_RULES, Position
from game.solver import Verdict

Kind = Action.Kind


class _BadLog(Exception):
    pass


def mismatches() -> Iterator[str]:
    """One line for each. No line shows a position, since some are of games in progress."""
    repeats = set(on_deals_met_before(Game.objects.all()).values_list("pk", flat=True))
    for game in Game.objects.select_related("deal").iterator():
        for fault in _game_faults(game, is_repeat=game.pk in repeats):
            yield f"game {game.pk}: {fault}"
    for solution in Solution.objects.filter(verdict=Verdict.WON).select_related("deal").iterator():
        if not _wins(solution):
            yield f"solution {solution.pk}: its line does not win under {solution.rule}"


def _game_faults(game: Game, *, is_repeat: bool) -> Iterator[str]:
    try:
        rebuilt = _rebuild(game)
    except (_BadLog, ValueError, KeyError) as error:
        yield f"its log does not replay: {error}"
        return
    for name in log.DERIVED_FIELDS:
        stored, expected = getattr(game, name), getattr(rebuilt, name)
        if stored != expected:
            values = "" if name.startswith("stored_") else f" ({stored}, not {expected})"
            yield f"{name} differs from its log{values}"
    if is_repeat and not game.met_before:
        yield "its player had met the deal, but it is not marked so"
    if game.is_cumulative != (game.run_id is not None):
        yield "its scoring and its Vegas run disagree"
    if (game.total_before, game.ranked_total_before) != vegas.totals_before(game):
        yield "its Vegas totals differ from its run's deals"


def _rebuild(game: Game) -> Game:
    rules.make_deck(game.deal.deck.split())
    rebuilt = Game(deal=game.deal, rule=game.rule, scoring=game.scoring, met_before=game.met_before)
    log.begin(rebuilt)
    line = [rebuilt.position]  # By move count, with those that Redo can reach.
    for action in game.actions.order_by("version"):
        if not rebuilt.is_playing:
            raise _BadLog(f"action {action.version} comes after the end")
        played, before = action.played.split(), rebuilt.moves
        if bool(played) != (action.kind in _PLAYING) and action.kind != Kind.PLAYOUT:
            raise _BadLog(f"action {action.version} has the wrong moves for its kind")
        back_to = _returns_to(action, line, before)
        entry = log.advance(rebuilt, action.kind, action.at, played=played, back_to=back_to)
        if played:
            line[before + 1 :] = [rebuilt.position]
        if any(getattr(entry, name) != getattr(action, name) for name in _ENTRY_FIELDS):
            raise _BadLog(f"action {action.version} does not follow from those before it")
    return rebuilt


_PLAYING = (Kind.MOVE, Kind.FINISH, Kind.INHERIT)
_ENTRY_FIELDS = ("version", "moves", "stored_position")


def _returns_to(action: Action, line: list[Position], moves: int) -> Position | None:
    targets: dict[str, int] = {
        Kind.UNDO: moves - 1,
        Kind.REDO: moves + 1,
        Kind.REWIND: min(action.moves, moves),
    }
    if (target := targets.get(action.kind)) is None:
        return None
    if not 0 <= target < len(line):
        raise _BadLog(f"action {action.version} leaves the line")
    return line[target]


def _wins(solution: Solution) -> bool:
    try:
        start = solution.deal.start(STOCK_RULES[solution.rule])
        return rules.replay(start, solution.line.split()).is_won
    except (ValueError, KeyError):
        return False
