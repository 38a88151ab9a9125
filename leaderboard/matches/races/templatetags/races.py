from typing import Any
from uuid import UUID

from django import template

from leaderboard.matches.models import Attempt
from leaderboard.matches.races.polling import poll_attributes, progress_html
from leaderboard.matches.races.progress import progress_of

register = template.Library()
register.simple_tag(poll_attributes, name="race_poll")


@register.simple_tag
def race_beside(code: str, game_id: UUID) -> dict[str, Any] | None:
    """What stands beside the table, if this game's match is a race."""
    if not (progress := progress_of(code)):
        return None
    own_id = Attempt.objects.filter(game=game_id).values_list("entrant", flat=True).first() or 0
    return {"own_id": own_id, "lanes": progress_html(progress, own_id)}
