from django import template

from accounts.identity import find_player
from game.puzzles import schedule
from game.puzzles.models import Puzzle

register = template.Library()
LATEST = 5


@register.simple_tag(takes_context=True)
def latest_puzzles(context: template.RequestContext) -> list[Puzzle]:
    player = find_player(context.request)
    return list(schedule.answered(player)[:LATEST]) if player else []
