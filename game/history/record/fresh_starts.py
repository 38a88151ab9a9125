"""A fresh start: a line in a player's history, after which their statistics count anew.

It is one stored time. No game, board, trophy, daily streak or Vegas run knows of it.
"""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from game.history.record.ledger import fresh_start_of
from game.models import FreshStart, Game

COUNTED = (Game.Status.WON, Game.Status.LOST, Game.Status.PRACTICE)
LEFT_BEHIND = (
    "Your statistics count as your account’s did, and not from the fresh start that you made as a"
    " guest."
)


@transaction.atomic
def start_afresh(*, player: Player, asked_at: datetime | None = None) -> None:
    """A form from before the present fresh start has been sent already, and does nothing."""
    player.lock()
    since = fresh_start_of(player.pk)
    if not (since and asked_at and asked_at < since):
        FreshStart.objects.update_or_create(player=player, defaults={"at": timezone.now()})


def take_back(*, player: Player) -> None:
    FreshStart.objects.filter(player=player).delete()


def merge(*, guest: Player, player: Player) -> list[str]:
    """Before any game moves. A guest's line stands only if it hides none of the account's games."""
    if not (since := fresh_start_of(guest.pk)):
        return []
    earlier = player.games.filter(status__in=COUNTED, ended_at__lte=since)
    if fresh_start_of(player.pk) or earlier.exists():
        return [LEFT_BEHIND]
    FreshStart.objects.create(player=player, at=since)
    return []
