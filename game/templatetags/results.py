"""What the result panel needs beside its board."""

from collections.abc import Iterable
from uuid import UUID

from django import template

from game.history.results import Result, result_of
from game.history.stats import NewRecord, Trophy
from game.models import Game

register = template.Library()


@register.simple_tag
def result(game_id: UUID) -> Result:
    return result_of(Game.objects.select_related("player", "deal__daily").get(pk=game_id))


@register.filter
def shared_class(parts: Iterable[NewRecord | Trophy]) -> str:
    """For a line that should go when the player's settings hide every part of it."""
    classes = {part.css for part in parts}
    return "" if "" in classes else "-and-".join(sorted(classes))
