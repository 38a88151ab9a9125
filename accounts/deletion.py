"""Deletes players in two stages: out of everyone's reach at once, and then row by row.

Between the two a player has `deleted_at`, which is all that the chores need after a crash.
"""

from collections.abc import Collection
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from accounts.models import Player
from accounts.signals import clearing_up
from accounts.steps import REQUESTS_SHARE_SECONDS, in_steps

PLAYERS_A_STEP = 50


def mark_deleted(player_ids: Collection[int]) -> None:
    """With the players locked. No session or cookie leads to them after this."""
    Player.objects.filter(pk__in=player_ids).update(
        deleted_at=timezone.now(),
        user=None,
        joining=None,
        guest_token=Concat(Value("deleted "), Cast("pk", CharField())),
        chosen_preferences={},
    )


def clear_up(*, since: datetime) -> None:
    """A request's share of the work on the players that it has deleted."""
    in_steps(partial(clear_some, since=since), seconds=REQUESTS_SHARE_SECONDS)


def clear_some(*, since: datetime | None = None) -> bool:
    """One short step. Returns whether there was anything to do."""
    deleted = Player.objects.filter(deleted_at__isnull=False).order_by("deleted_at", "pk")
    if since:
        deleted = deleted.filter(deleted_at__gte=since)
    if not (player_ids := list(deleted.values_list("pk", flat=True)[:PLAYERS_A_STEP])):
        return False
    with transaction.atomic():
        players = Player.objects.filter(pk__in=player_ids).order_by("pk")
        player_ids = list(players.select_for_update(no_key=True).values_list("pk", flat=True))
        if not any(more for _, more in clearing_up.send(Player, player_ids=player_ids)):
            players.delete()
    return True
