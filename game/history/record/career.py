"""What trophies need to remember of all a player's games. A fresh start leaves it alone."""

from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date
from itertools import count, takewhile
from typing import Any

from game.history.record.endings import Ending
from game.history.record.periods import Period
from game.rules.scoring import VEGAS_STAKE


@dataclass(slots=True)
class Career:
    all_time: Period = field(default_factory=Period)
    runs: dict[int, tuple[int, int]] = field(default_factory=dict)  # Its deals and their total.
    # Dates are ordinals here.
    dailies: dict[int, list[str]] = field(default_factory=dict)  # The rules won.
    streak_days: set[int] = field(default_factory=set)

    @property
    def rules_won(self) -> set[str]:
        return {rule for (rule, _), tally in self.all_time.modes.items() if tally.won}

    def stake(self, game: Ending, run: int) -> None:
        """As on the leaderboard, a deal that had help counts as its lost stake."""
        deals, total = self.runs.get(run, (0, 0))
        self.runs[run] = deals + 1, total + (game.score if game.is_unassisted else -VEGAS_STAKE)

    def count(self, game: Ending) -> None:
        self.all_time.count(game)
        if game.daily_of:
            day = game.daily_of.toordinal()
            self.dailies[day] = sorted({*self.dailies.get(day, ()), game.rule})
            if game.keeps_streak:
                self.streak_days.add(day)

    def deals_in_profit(self, game: Ending) -> int:
        """The length of the game's run so far, if it is in profit."""
        deals, total = self.runs[game.run] if game.run else (0, 0)
        # The game's own total also has the stakes of deals that are set aside.
        return deals if total > 0 and game.total_before + game.score > 0 else 0

    def dailies_won_on(self, day: date | None) -> int:
        return len(self.dailies[day.toordinal()]) if day else 0

    def daily_streak_through(self, day: date | None) -> int:
        """Both ways, since a game that was set aside can be won after a later day's."""
        if not day or (start := day.toordinal()) not in self.streak_days:
            return 0
        sides = count(start), count(start - 1, -1)
        return sum(len(list(takewhile(self.streak_days.__contains__, side))) for side in sides)

    def per_cent_of_month(self, day: date | None) -> int:
        if not day:
            return 0
        first, days = day.replace(day=1).toordinal(), monthrange(day.year, day.month)[1]
        return 100 * sum(each in self.dailies for each in range(first, first + days)) // days

    def to_json(self) -> dict[str, Any]:
        return {
            "all_time": self.all_time.to_json(),
            "runs": [[run, *figures] for run, figures in self.runs.items()],
            "dailies": list(self.dailies.items()),
            "streak_days": sorted(self.streak_days),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Career":
        return cls(
            Period.from_json(stored["all_time"]),
            {run: (deals, total) for run, deals, total in stored["runs"]},
            dict(stored["dailies"]),
            set(stored["streak_days"]),
        )
