"""The trophies, and how far a finished game takes a player towards each."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from game.history.record.career import Career
from game.history.record.endings import Ending
from game.models import Daily, Game
from game.rules import STOCK_RULES, Scoring

QUICK_MS = 3 * 60_000
FEW_MOVES = 110
HIGH_SCORE = 700

# Asked once the game is in the career. It answers with a count, or with yes or no.
Measure = Callable[[Ending, Career], int]


@dataclass(frozen=True, slots=True)
class Trophy:
    key: str
    name: str
    task: str
    measure: Measure
    allows_help: bool = False
    needed: int = 1
    progress: str = "{done} of {needed}"
    needs_a_win: bool = True
    css: str = ""  # The class by which Relaxed hides a trophy that is about the clock or a score.

    def reached_by(self, game: Ending, career: Career) -> int:
        may_count = (game.is_won or not self.needs_a_win) and (
            game.is_unassisted or self.allows_help
        )
        return min(self.measure(game, career), self.needed) if may_count else 0


class Award(NamedTuple):
    """A trophy, and where one player stands with it."""

    trophy: Trophy
    done: int = 0  # The furthest that they have got.
    game_id: UUID | None = None
    at: datetime | None = None

    @property
    def is_earned(self) -> bool:
        return self.at is not None

    @property
    def needed(self) -> int:
        return self.trophy.needed

    @property
    def progress(self) -> str:
        return self.trophy.progress.format(done=self.done, needed=self.needed)


def _needed_no_redeal(game: Ending, career: Career) -> bool:
    """Without help nothing is undone, so the line is all that was played."""
    had_the_choice = STOCK_RULES[game.rule].passes != 1
    return had_the_choice and bool(game.winning_line) and "redeal" not in game.winning_line


_IN_A_ROW = "Best so far: {done} of {needed}"

_ALL = (
    Trophy("first-win", "All home", "Win a game.", lambda game, career: True, allows_help=True),
    Trophy("unassisted", "Own two hands", "Win a game unassisted.", lambda game, career: True),
    Trophy(
        "second-try",
        "Second wind",
        "Go back to a deal that beat you, and win it.",
        lambda game, career: game.was_lost_before,
        allows_help=True,
    ),
    Trophy(
        "random",
        "As they fall",
        "Win a Random deal, with no promise that it can be won.",
        lambda game, career: game.kind == Game.Kind.RANDOM,
    ),
    Trophy(
        "hard",
        "Three at a time",
        "Win on Hard: Turn 3, in three passes.",
        lambda game, career: game.rule == "d3p3",
    ),
    Trophy(
        "every-rule",
        "All-rounder",
        "Win under each of the five stock rules.",
        lambda game, career: len(career.rules_won),
        allows_help=True,
        needed=len(STOCK_RULES),
        progress="{done} of {needed} rules",
    ),
    Trophy(
        "no-redeal", "Once through", "Win with no redeal, where one is allowed.", _needed_no_redeal
    ),
    Trophy(
        "few-moves",
        "Light touch",
        f"Win in {FEW_MOVES} moves or fewer.",
        lambda game, career: game.moves <= FEW_MOVES,
    ),
    Trophy(
        "quick",
        "Quick hands",
        "Win in under three minutes.",
        lambda game, career: game.elapsed_ms < QUICK_MS,
        css="clock",
    ),
    Trophy(
        "high-score",
        "Seven hundred",
        f"Win with {HIGH_SCORE} points or more in Standard scoring.",
        lambda game, career: game.score if game.scoring == Scoring.STANDARD else 0,
        needed=HIGH_SCORE,
        progress=_IN_A_ROW,
        css="score",
    ),
    Trophy(
        "brutal",
        "Giant killer",
        "Win a deal that is graded brutal.",
        lambda game, career: game.is_brutal,
    ),
    Trophy(
        "flawless",
        "Flawless",
        "Win a game, and have its review find no mistake.",
        lambda game, career: game.is_flawless,
    ),
    Trophy(
        "streak-3",
        "Hat-trick",
        "Win three games in a row.",
        lambda game, career: career.all_time.overall.streak.current,
        allows_help=True,
        needed=3,
        progress=_IN_A_ROW,
    ),
    Trophy(
        "streak-10",
        "Ten straight",
        "Win ten games in a row, all unassisted.",
        lambda game, career: career.all_time.overall.unassisted_streak.current,
        needed=10,
        progress=_IN_A_ROW,
    ),
    Trophy(
        "vegas-profit",
        "In the black",
        "End a Vegas deal in profit: eleven cards home will do it.",
        lambda game, career: game.scoring != Scoring.STANDARD and game.score > 0,
        needs_a_win=False,
    ),
    Trophy(
        "vegas-win",
        "Break the bank",
        "Win a Vegas deal outright, with all 52 cards home.",
        lambda game, career: game.scoring != Scoring.STANDARD,
    ),
    Trophy(
        "vegas-run",
        "Beat the house",
        "Be in profit ten or more deals into a Cumulative Vegas run. Help forfeits a deal.",
        lambda game, career: career.deals_in_profit(game),
        needed=10,
        progress="In profit after {done} of {needed} deals",
        needs_a_win=False,
    ),
    Trophy(
        "daily-sweep",
        "Clean sweep",
        "Win all three daily deals of one date.",
        lambda game, career: career.dailies_won_on(game.daily_of),
        allows_help=True,
        needed=len(Daily.RULES),
        progress=_IN_A_ROW,
    ),
    Trophy(
        "daily-week",
        "A week of it",
        "Keep a daily streak for seven days.",
        lambda game, career: career.daily_streak_through(game.daily_of),
        allows_help=True,
        needed=7,
        progress="Best so far: {done} of {needed} days",
    ),
    Trophy(
        "daily-month",
        "Full month",
        "Win a daily deal of every date in a month. Missed days can be made up.",
        lambda game, career: career.per_cent_of_month(game.daily_of),
        allows_help=True,
        needed=100,
        progress="Best month: {done}% done",
    ),
)
TROPHIES = {trophy.key: trophy for trophy in _ALL}
