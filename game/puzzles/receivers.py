"""Puzzles come from reviews, follow a guest who signs in, are downloaded, and go with a player."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import clearing_up, data_requested, guest_handing_over
from game.models import Analysis, Game
from game.puzzles import schedule
from game.puzzles.models import Puzzle
from game.signals import analysis_finished, guests_going

ROWS_A_STEP = 200
_EXPORTED = ("id", "game", "number", "made_at", "due_on", "misses", "answered_at")


@receiver(analysis_finished)
def keep_mistakes(*, game: Game, analysis: Analysis, **signal: Any) -> None:
    schedule.keep_mistakes(game, analysis.mistakes)


@receiver(guest_handing_over)
def hand_over_some(*, guest: Player, player: Player, **signal: Any) -> bool:
    return _some(guest.puzzles.all()).update(player=player) == ROWS_A_STEP


@receiver(clearing_up)
def delete_some(*, player_ids: Collection[int], **signal: Any) -> bool:
    return _some(Puzzle.objects.filter(player__in=player_ids)).delete()[0] == ROWS_A_STEP


@receiver(guests_going)
def keep_solvers(*, player_ids: Collection[int], **signal: Any) -> set[int]:
    """A guest who has answered a puzzle may never have moved in a game."""
    answers = Puzzle.objects.filter(player=OuterRef("pk"), answered_at__isnull=False)
    return set(
        Player.objects.filter(Exists(answers), pk__in=player_ids).values_list("pk", flat=True)
    )


@receiver(data_requested)
def export_puzzles(*, player: Player, **signal: Any) -> dict[str, Any]:
    return {
        "puzzles": schedule.puzzles_of(player).order_by("made_at").values(*_EXPORTED).iterator()
    }


def _some(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(pk__in=puzzles.values("pk")[:ROWS_A_STEP])
