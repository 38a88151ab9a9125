"""What the result panel needs beside its board."""

from uuid import UUID

from django import template

from game.history.results import Result, result_of
from game.models import Game

register = template.Library()


@register.simple_tag
def result(game_id: UUID) -> Result:
    return result_of(Game.objects.select_related("player", "deal").get(pk=game_id))
