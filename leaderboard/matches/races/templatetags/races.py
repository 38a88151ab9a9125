from typing import Any
from uuid import UUID

from django import template
from django.urls import reverse

from leaderboard.matches.models import Attempt
from leaderboard.matches.races.polling import EVERY_MS, progress_html
from leaderboard.matches.races.progress import progress_of

register = template.Library()


@register.inclusion_tag("matches/races/_poll.html")
def race_poll(code: str, **asked: object) -> dict[str, Any]:
    """The attributes of an element that keeps the lanes inside it up to date."""
    address = reverse("race_progress", args=[code], query={k: str(v) for k, v in asked.items()})
    return {"address": address, "every": f"{EVERY_MS}ms"}


@register.simple_tag
def race_beside(code: str, game_id: UUID) -> dict[str, Any] | None:
    """What stands beside the table, if this game's match is a race."""
    if not (progress := progress_of(code)):
        return None
    own_id = Attempt.objects.filter(game=game_id).values_list("entrant", flat=True).first() or 0
    return {"own_id": own_id, "lanes": progress_html(progress, own_id)}
