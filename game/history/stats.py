"""Reads a player's statistics. The database adds up; only streaks need the games in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Max, Min, QuerySet

from accounts.models import Player
from game.models import Game, Mark, VegasRun
from game.rules import STOCK_RULES, Scoring, StockRule

# A game in progress has no result yet, and a skipped deal never gets one.
COUNTED = (Game.Status.WON, Game.Status.LOST, Game.Status.PRACTICE)
_WON, _LOST, _PRACTICE = (status.value for status in COUNTED)
_UNASSISTED = Mark.UNASSISTED.value
_ALIKE = ("rule", "scoring", "status", "mark")


class Group(NamedTuple):
    """The games that share a rule, a scoring, a result and a mark."""

    rule: str
    scoring: str
    status: str
    mark: str
    games: int
    best_score: int
    fewest_moves: int
    best_time_ms: int
    first_at: datetime
    last_at: datetime


class Streak(NamedTuple):
    current: int = 0
    best: int = 0

    @classmethod
    def of(cls, wins: Sequence[bool]) -> "Streak":
        runs = [len(list(run)) if is_won else 0 for is_won, run in groupby(wins)]
        return cls(runs[-1], max(runs)) if runs else cls()


@dataclass(slots=True)
class Best:
    """A record. One made with help never displaces one made without."""

    better: Callable[[int, int], int]
    unassisted: int | None = None
    overall: int | None = None

    @property
    def with_help(self) -> int | None:
        """The assisted record, where it beats the unassisted one."""
        return None if self.overall == self.unassisted else self.overall

    def add(self, value: int, *, is_unassisted: bool) -> None:
        self.overall = value if self.overall is None else self.better(self.overall, value)
        if is_unassisted:
            before = self.unassisted
            self.unassisted = value if before is None else self.better(before, value)


@dataclass(slots=True)
class Tally:
    unassisted: int = 0
    assisted: int = 0
    lost: int = 0
    practice: int = 0
    endings: list[tuple[str, str]] = field(default_factory=list)  # Status and mark, oldest first.
    time_ms: Best = field(default_factory=lambda: Best(min))
    moves: Best = field(default_factory=lambda: Best(min))
    standard_score: Best = field(default_factory=lambda: Best(max))
    vegas_score: Best = field(default_factory=lambda: Best(max))

    @property
    def won(self) -> int:
        return self.unassisted + self.assisted

    @property
    def played(self) -> int:
        return self.won + self.lost + self.practice

    @property
    def win_rate(self) -> float | None:
        """In per cent. Practice is neither a win nor a loss, so it does not enter."""
        decided = self.won + self.lost
        return 100 * self.won / decided if decided else None

    @property
    def streak(self) -> Streak:
        return Streak.of([status == _WON for status, _ in self.endings])

    @property
    def unassisted_streak(self) -> Streak:
        return Streak.of([ending == (_WON, _UNASSISTED) for ending in self.endings])

    def add(self, group: Group) -> None:
        is_unassisted = group.mark == _UNASSISTED
        if group.status == _WON:
            self.unassisted += group.games if is_unassisted else 0
            self.assisted += 0 if is_unassisted else group.games
            self.time_ms.add(group.best_time_ms, is_unassisted=is_unassisted)
            self.moves.add(group.fewest_moves, is_unassisted=is_unassisted)
        elif group.status == _LOST:
            self.lost += group.games
        else:
            self.practice += group.games
        if group.mark != Mark.PRACTICE:  # A lost game has a score too, and in Vegas most are lost.
            best = self.standard_score if group.scoring == Scoring.STANDARD else self.vegas_score
            best.add(group.best_score, is_unassisted=is_unassisted)


class ModeTally(NamedTuple):
    rule: StockRule
    scoring: Scoring
    tally: Tally


class Statistics(NamedTuple):
    overall: Tally
    modes: list[ModeTally]  # Those played, in the selector's order.
    wins: list[bool]  # One for each win or loss, oldest first.
    span: tuple[datetime, datetime] | None  # From the first of those to the last.


def games_of(player: Player | None) -> QuerySet[Game]:
    return Game.objects.filter(player=player) if player else Game.objects.none()


def statistics(player: Player | None) -> Statistics:
    modes = {
        (rule.key, scoring.value): ModeTally(rule, scoring, Tally())
        for rule in STOCK_RULES.values()
        for scoring in rule.scorings
    }
    overall, dates, games = Tally(), [], history(player).exclude(kind=Game.Kind.STUDY)
    for rule, scoring, status, mark in games.reverse().values_list(*_ALIKE):
        overall.endings.append((status, mark))
        modes[rule, scoring].tally.endings.append((status, mark))
    # Read second, so that a game that ends meanwhile cannot make a streak longer than the wins.
    for group in _groups(games):
        overall.add(group)
        modes[group.rule, group.scoring].tally.add(group)
        if group.status != _PRACTICE:
            dates += [group.first_at, group.last_at]
    wins = [status == _WON for status, _ in overall.endings if status != _PRACTICE]
    played = [mode for mode in modes.values() if mode.tally.played]
    return Statistics(overall, played, wins, (min(dates), max(dates)) if dates else None)


def _groups(games: QuerySet[Game]) -> list[Group]:
    rows = games.order_by().values_list(*_ALIKE)
    ends = Min("ended_at"), Max("ended_at")
    sums = rows.annotate(Count("pk"), Max("score"), Min("moves"), Min("elapsed_ms"), *ends)
    return [Group._make(row) for row in sums]


def history(player: Player | None) -> QuerySet[Game]:
    """The games that have a result, newest first. Studies are here, and in no figure."""
    return games_of(player).filter(status__in=COUNTED).order_by("-ended_at", "-dealt_at")


def set_aside(player: Player | None) -> QuerySet[Game]:
    """Games in progress that gave way to another at a sign-in or a Resume."""
    return games_of(player).filter(status=Game.Status.PLAYING, on_table=False).order_by("dealt_at")


def vegas_run_scores(player: Player | None) -> list[int]:
    """Each deal of the open Cumulative Vegas run, in order: skipped and unfinished ones too."""
    runs = VegasRun.objects.filter(player=player, is_open=True) if player else []
    deals = Game.objects.filter(run__in=runs).order_by("dealt_at")
    return list(deals.values_list("score", flat=True))


def last_of_an_earlier_run(player: Player | None) -> Game | None:
    """The game on the table, if the total that it shows is not the open run's."""
    return games_of(player).filter(on_table=True, run__is_open=False).first()
