"""What a match does when one of its games ends."""

from typing import Any

from django.dispatch import receiver

from game.models import Game
from game.signals import match_game_ended
from leaderboard.matches import results
from leaderboard.matches.kinds import kind_of
from leaderboard.matches.models import Attempt


@receiver(match_game_ended)
def note_the_result(*, game: Game, **signal: Any) -> None:
    for attempt in results.with_games(Attempt.objects.filter(game=game)):
        kind_of(attempt.entrant.match).attempt_ended(attempt)
        results.results_of([attempt])
