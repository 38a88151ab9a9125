"""A player's record on the daily deals: the streak, the calendar and the finished months.

Nothing is stored. It is read from the games, so a guest's record joins an account's with them.
"""

from calendar import Calendar, monthrange
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import F, FilteredRelation, Q, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts import days
from accounts.days import DAY
from accounts.models import Player
from game.models import Daily, Game


class DailyWin(NamedTuple):
    """A daily deal won under its own rule, with or without help."""

    day: date
    rule: str
    game_id: UUID
    dealt_at: datetime
    ended_at: datetime
    zone: str | None

    @property
    def keeps_streak(self) -> bool:
        """Whether the game was in play on the deal's day, in the zone where it was dealt."""
        zone = days.zone_named(self.zone)
        return (
            self.dealt_at.astimezone(zone).date()
            <= self.day
            <= self.ended_at.astimezone(zone).date()
        )

    @property
    def next_day_ends(self) -> datetime:
        return days.end_of(self.day + DAY, days.zone_named(self.zone))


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
    streak_days: set[date]
    wins: list[DailyWin] = field(default_factory=list)  # In the order in which they ended
    _keepers: dict[date, list[DailyWin]] = field(default_factory=dict)

    @classmethod
    def of(cls, wins: Iterable[DailyWin]) -> "Record":
        record = cls(defaultdict(set), set(), sorted(wins, key=lambda win: win.ended_at))
        for win in record.wins:
            record.rules_won[win.day].add(win.rule)
            if win.keeps_streak:
                record.streak_days.add(win.day)
                record._keepers.setdefault(win.day, []).append(win)
        return record

    def before(self, game: Game) -> "Record":
        """As it stood until that game ended."""
        ended_at = game.ended_at or timezone.now()
        return Record.of(w for w in self.wins if w.game_id != game.pk and w.ended_at <= ended_at)

    def after(self, game: Game) -> "Record":
        """As it stood once that game had ended."""
        ended_at = game.ended_at or timezone.now()
        return Record.of(win for win in self.wins if win.ended_at <= ended_at)

    @property
    def deals_won(self) -> int:
        return sum(map(len, self.rules_won.values()))

    @property
    def longest_streak(self) -> int:
        return max(self._lengths(), default=0)

    def streak(self, today: date) -> int:
        """It stands until the day after its last has ended, both here and where that was won."""
        if not self.streak_days:
            return 0
        last = max(self.streak_days)  # After a journey west, it can be later than today.
        stands = today <= last + DAY or self.grace_ends(today) is not None
        return self._lengths()[-1] if stands else 0

    def grace_ends(self, today: date) -> datetime | None:
        """When the streak lapses, if a journey east has skipped a day and it stands even so."""
        last = max(self.streak_days, default=today)
        ends = [win.next_day_ends for win in self._keepers.get(last, ())]
        is_in_grace = today > last + DAY and ends and timezone.now() < max(ends)
        return max(ends) if is_in_grace else None

    def won_on(self, day: date) -> CalendarDay:
        won = [rule in self.rules_won.get(day, ()) for rule in Daily.RULES]
        return CalendarDay(day, won, day in self.streak_days)

    def weeks(self, month: date) -> list[list[CalendarDay | None]]:
        return [
            [self.won_on(day) if day.month == month.month else None for day in week]
            for week in Calendar().monthdatescalendar(month.year, month.month)
        ]

    def days_to_win(self, month: date) -> list[date]:
        """Those of the month that have no win yet, on time or made up."""
        every = (month.replace(day=number + 1) for number in range(_days_in(month)))
        return [day for day in every if not self.rules_won.get(day)]

    @property
    def finished_months(self) -> list[date]:
        """The first day of each month that has a win for every day, oldest first."""
        won = Counter(day.replace(day=1) for day, rules in self.rules_won.items() if rules)
        return sorted(month for month, count in won.items() if count == _days_in(month))

    def _lengths(self) -> list[int]:
        """Of every streak, oldest first."""
        lengths, last = [], None
        for day in sorted(self.streak_days):
            if not (last and self._follows(last, day)):
                lengths.append(0)
            lengths[-1] += 1
            last = day
        return lengths

    def _follows(self, last: date, day: date) -> bool:
        """A date may be skipped, if this was begun while the old zone's next day still ran."""
        return day == last + DAY or any(
            win.dealt_at < earlier.next_day_ends
            and days.end_of(day - DAY, days.zone_named(win.zone)) < earlier.next_day_ends
            for earlier in self._keepers.get(last, ())
            for win in self._keepers.get(day, ())
        )


def record_of(player: Player | None) -> Record:
    """One query. It goes from each daily deal to the player's games on it, and passes no other."""
    if not player:
        return Record.of([])
    own = FilteredRelation("deal__games", condition=Q(deal__games__player=player))
    # Tested bare, the status would let SQLite start from all the player's wins instead.
    rows = Daily.objects.annotate(own=own).alias(
        status=Coalesce("own__status", Value("")),
        kind=Coalesce("own__kind", Value("")),
        played_as=Coalesce("own__rule", Value("")),
    )
    rows = rows.filter(status=Game.Status.WON, played_as=F("rule")).exclude(kind=Game.Kind.STUDY)
    fields = "day", "rule", "own__id", "own__dealt_at", "own__ended_at", "own__zone"
    return Record.of(map(DailyWin._make, rows.order_by().values_list(*fields)))


def _days_in(month: date) -> int:
    return monthrange(month.year, month.month)[1]
