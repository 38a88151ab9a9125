"""Deletes what nobody can reach any more: orphaned secret deals, and guests who never moved."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from accounts.models import Player
from game.models import Deal, Game, Viewing

BATCH = 200
VIEWING_KEEPS = timedelta(days=30)  # A guest who has only watched a replay has still met its deal.


def delete_games(games: QuerySet[Game]) -> None:
    """Inside a transaction, delete games and the secret deals that no other game is on."""
    deal_ids = list(games.values_list("deal", flat=True))
    games.delete()
    _delete_orphans(deal_ids)


@receiver(pre_delete, sender=Player)
def note_a_users_deals(*, instance: Player, **signal: Any) -> None:
    """Games go with their player, but nothing leads from there to their deals."""
    if not instance.is_guest:  # Guests are deleted in bulk, once they have no games left.
        vars(instance)["_deal_ids"] = list(instance.games.values_list("deal", flat=True))


@receiver(post_delete, sender=Player)
def delete_a_users_deals(*, instance: Player, **signal: Any) -> None:
    _delete_orphans(vars(instance).get("_deal_ids", []))


def _delete_orphans(deal_ids: list[int]) -> None:
    for start in range(0, len(deal_ids), BATCH):
        deals = Deal.objects.filter(pk__in=deal_ids[start : start + BATCH])
        deals.filter(visibility=Deal.Visibility.SECRET, games=None).delete()


def purge_guests(*, made_before: datetime) -> Iterator[int]:
    """Delete the guests who never moved, one short transaction a batch. Yields each one's count."""
    moved = Game.objects.filter(player=OuterRef("pk"), started_at__isnull=False)
    viewed = Viewing.objects.filter(player=OuterRef("pk"), at__gt=made_before - VIEWING_KEEPS)
    idle = Player.objects.filter(
        ~Exists(moved), ~Exists(viewed), user=None, joining=None, created_at__lt=made_before
    )
    last = 0
    while batch := list(
        idle.filter(pk__gt=last).order_by("pk").values_list("pk", flat=True)[:BATCH]
    ):
        yield _purge_if_still_idle(batch)
        last = batch[-1]


@transaction.atomic
def _purge_if_still_idle(guest_ids: list[int]) -> int:
    """Whatever a request holds is in use, so it is passed over and never waited for."""
    guests = Player.objects.filter(pk__in=guest_ids, user=None, joining=None)
    held = set(guests.select_for_update(skip_locked=True).values_list("pk", flat=True))
    games = Game.objects.filter(player__in=held)
    untouched = games.filter(started_at=None).select_for_update(skip_locked=True)
    held_games = set(untouched.values_list("pk", flat=True))
    in_use = {player for pk, player in games.values_list("pk", "player") if pk not in held_games}
    idle = held - in_use
    delete_games(Game.objects.filter(player__in=idle))
    Player.objects.filter(pk__in=idle).delete()
    return len(idle)
