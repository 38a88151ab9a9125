"""The daily deals as the table shows them."""

from typing import Any

from django import template

from accounts.identity import find_player
from game.curation import progress, streaks

register = template.Library()


@register.inclusion_tag("game/deals/_today_button.html", takes_context=True)
def today_button(context: template.RequestContext) -> dict[str, Any]:
    return {"today": progress.today_of(streaks.record_of(find_player(context.request)))}
