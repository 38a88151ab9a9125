from typing import Any

from django import template

from game.history.record import flawless
from game.models import Analysis

register = template.Library()


@register.inclusion_tag("game/stats/_earned.html")
def trophy_earned_by(analysis: Analysis) -> dict[str, Any]:
    award = flawless.award(analysis.player) if analysis.mistake_count == 0 else None
    return {"trophy": award.trophy if award and award.game_id == analysis.game_id else None}
