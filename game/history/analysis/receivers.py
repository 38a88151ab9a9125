"""Analyses follow their games to another player, and are in a player's download."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import data_requested
from game.curation import seals
from game.models import Analysis
from game.signals import games_changed

_EXPORTED = ("game", "finished_at", "accuracy", "stored_ending", "stored_judgements")


@receiver(games_changed)
def follow_games(*, player: Player, game_ids: list[Any], **signal: Any) -> None:
    Analysis.objects.filter(game__in=game_ids).exclude(player=player).update(player=player)


@receiver(data_requested)
def export_analyses(*, player: Player, **signal: Any) -> dict[str, Any]:
    return {"reviews": _exported(player)}


def _exported(player: Player) -> Iterator[dict[str, Any]]:
    """A judgement names only cards that the player had seen."""
    analyses = player.analyses.exclude(game__deal__in=seals.withheld_from(player))
    for row in analyses.order_by("ended_at").values(*_EXPORTED).iterator(chunk_size=50):
        yield {name.removeprefix("stored_"): value for name, value in row.items()}
