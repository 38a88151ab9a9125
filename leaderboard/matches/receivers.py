"""What matches do when the apps below them say that something happened."""

from collections.abc import Collection
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from game.models import Game
from game.signals import guests_going, match_game_ended
from leaderboard.matches import results
from leaderboard.matches.kinds import kind_of
from leaderboard.matches.models import Attempt, Entrant


@receiver(match_game_ended)
def note_the_result(*, game: Game, **signal: Any) -> None:
    for attempt in results.with_games(Attempt.objects.filter(game=game)):
        kind_of(attempt.entrant.match).attempt_ended(attempt)
        results.results_of([attempt])


@receiver(guests_going)
def keep_entrants(*, player_ids: Collection[int], **signal: Any) -> set[int]:
    """A guest who has sent a challenge may not have moved yet."""
    entries = Entrant.objects.filter(player__in=player_ids, match__closes_at__gt=timezone.now())
    return set(entries.values_list("player", flat=True))
