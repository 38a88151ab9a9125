"""A player's record on the daily deals: the streak, and a month's calendar."""

from calendar import Calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F

from accounts import days
from accounts.models import Player
from game.models import Daily, Game

_DAY = timedelta(days=1)


class CalendarDay(NamedTuple):
    day: date
    won: list[bool]  # One for each of the daily rules.
    keeps_streak: bool

    @property
    def wins(self) -> int:
        return sum(self.won)


@dataclass(frozen=True, slots=True)
class Record:
    rules_won: dict[date, set[str]]
    # A day counts if one of its deals was won, with or without help, in a game begun that day.
    streak_days: set[date]

    @property
    def deals_won(self) -> int:
        return sum(map(len, self.rules_won.values()))

    @property
    def longest_streak(self) -> int:
        last_days = (day for day in self.streak_days if day + _DAY not in self.streak_days)
        return max(map(self._run_ending, last_days), default=0)

    def streak(self, today: date) -> int:
        """Yesterday's streak stands for as long as today can still be won."""
        return self._run_ending(today) or self._run_ending(today - _DAY)

    def weeks(self, month: date) -> list[list[CalendarDay | None]]:
        return [
            [self._calendar_day(day) if day.month == month.month else None for day in week]
            for week in Calendar().monthdatescalendar(month.year, month.month)
        ]

    def _calendar_day(self, day: date) -> CalendarDay:
        won = [rule in self.rules_won.get(day, ()) for rule in Daily.RULES]
        return CalendarDay(day, won, day in self.streak_days)

    def _run_ending(self, day: date) -> int:
        length = 0
        while day - length * _DAY in self.streak_days:
            length += 1
        return length


def record_of(player: Player | None) -> Record:
    record = Record(defaultdict(set), set())
    if player:
        wins = player.games.filter(status=Game.Status.WON, rule=F("deal__daily__rule"))
        wins = wins.exclude(kind=Game.Kind.STUDY)
        for day, rule, dealt_at, zone in wins.values_list(
            "deal__daily__day", "rule", "dealt_at", "zone"
        ):
            record.rules_won[day].add(rule)
            if dealt_at.astimezone(days.zone_named(zone)).date() == day:
                record.streak_days.add(day)
    return record
