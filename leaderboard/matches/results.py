"""What an attempt comes to, by its game's log.

An attempt keeps a copy once its game or its match has ended, good for that version of the game.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import QuerySet

from game import rules
from game.models import Action, Game, Viewing
from game.play.marks import HELP
from game.rules import CARDS, Position, Scoring
from game.rules.scoring import VEGAS_STAKE
from leaderboard.matches.kinds import kind_of
from leaderboard.matches.models import Attempt, Match

Kind = Action.Kind
Entry = tuple[str, str, datetime, str]  # Of a log: the kind, the moves, when, and the position.

STORED_FIELDS = ("home", "time_ms", "moves", "score", "used_undo", "used_help")
_UNDOING = {Kind.UNDO, Kind.REDO}


@dataclass(frozen=True, slots=True)
class Result:
    home: int = 0
    time_ms: int = 0
    moves: int = 0
    score: int = 0
    used_undo: bool = False
    used_help: bool = False  # Only in a game that a challenge's sender brought.
    had_met: bool = False
    is_playing: bool = False  # And can still do better.
    has_replay: bool = False

    @property
    def order(self) -> tuple[int, int, int]:
        """The least is the best."""
        return -self.home, self.time_ms, self.moves

    @property
    def is_won(self) -> bool:
        return self.home == len(CARDS)


def total(results: Iterable[Result]) -> Result:
    results = list(results)
    return Result(
        home=sum(each.home for each in results),
        time_ms=sum(each.time_ms for each in results),
        moves=sum(each.moves for each in results),
        score=sum(each.score for each in results),
        used_undo=any(each.used_undo for each in results),
        used_help=any(each.used_help for each in results),
        had_met=any(each.had_met for each in results),
        is_playing=any(each.is_playing for each in results),
    )


def with_games(attempts: QuerySet[Attempt]) -> QuerySet[Attempt]:
    """With all that the functions here read, and less the deleted players'."""
    found = attempts.filter(entrant__player__deleted_at=None).select_related(
        "game", "entrant__match"
    )
    return found.defer("game__plan", "game__stored_line", "game__stored_position")


def results_of(attempts: Sequence[Attempt]) -> dict[int, Result]:
    """By the attempt's id. It reads only the logs of those that have no good copy."""
    fresh = from_logs([each for each in attempts if each.version != each.game.version])
    results = {}
    for attempt in attempts:
        game, is_closed = attempt.game, attempt.entrant.match.is_closed
        if attempt.pk in fresh and (is_closed or not game.is_playing):
            copy = {name: getattr(fresh[attempt.pk], name) for name in STORED_FIELDS}
            Attempt.objects.filter(pk=attempt.pk).update(version=game.version, **copy)
        results[attempt.pk] = replace(
            fresh.get(attempt.pk) or stored(attempt),
            had_met=_had_met(game, attempt.entrant.match),
            is_playing=game.is_playing and not is_closed,
            has_replay=game.is_started and (is_closed or not game.is_playing),
        )
    return results


def _had_met(game: Game, match: Match) -> bool:
    """A game that outlasts its match is marked by a later look too, which changed no result."""
    close = match.closes_at
    if not (game.met_before and match.is_closed) or (game.ended_at and game.ended_at <= close):
        return game.met_before
    same = {"player": game.player_id, "deal": game.deal_id}
    others = Game.objects.filter(met_at__lt=close, **same).exclude(pk=game.pk)
    return others.exists() or Viewing.objects.filter(at__lt=close, **same).exists()


def stored(attempt: Attempt) -> Result:
    return Result(**{name: getattr(attempt, name) for name in STORED_FIELDS})


def from_logs(attempts: Sequence[Attempt]) -> dict[int, Result]:
    logs: dict[UUID, list[Entry]] = defaultdict(list)
    entries = Action.objects.filter(game__in=[each.game_id for each in attempts])
    for game_id, kind, played, at, position in entries.order_by("game", "version").values_list(
        "game", "kind", "played", "at", "stored_position"
    ):
        logs[game_id].append((kind, played, at, position))
    return {each.pk: _added_up(each, logs[each.game_id][: each.game.version]) for each in attempts}


def _added_up(attempt: Attempt, log: Iterable[Entry]) -> Result:
    """As the game stood at the close, or when the solver took it over.

    The time is that of the last to arrive of the cards that are home then.
    """
    match, kinds, last = attempt.entrant.match, set(), None
    arrivals: list[list[datetime]] = [[], [], [], []]  # For each foundation, card by card.
    for kind, played, at, position in log:
        if at >= match.closes_at:
            break
        kinds.add(kind)
        if kind == Kind.PLAYOUT and played:
            break
        last = Position.from_text(position)
        for times, height in zip(arrivals, last.foundations, strict=True):
            times[height:] = [at] * (height - len(times))
    scoring, home = Scoring(match.scoring), [at for times in arrivals for at in times]
    since = (kind_of(match).is_timed_from_opening and match.opens_at) or attempt.game.dealt_at
    at_the_deal = 0 if scoring is Scoring.STANDARD else -VEGAS_STAKE
    return Result(
        home=len(home),
        time_ms=(max([since, *home]) - since) // timedelta(milliseconds=1),
        moves=last.moves if last else 0,
        score=rules.score(last, scoring) if last else at_the_deal,
        used_undo=bool(kinds & _UNDOING),
        used_help=bool(kinds & HELP - _UNDOING),
    )
