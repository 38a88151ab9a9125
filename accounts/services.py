"""Merges a guest into an account, deletes an account, and lifts a lock-out."""

from functools import partial

from axes.utils import reset
from django.db import transaction

from accounts.models import Player, User, new_guest_token
from accounts.preferences import merged
from accounts.signals import guest_handing_over, guest_joining
from accounts.steps import REQUESTS_SHARE_SECONDS, in_steps

STILL_JOINING = (
    "Your older games are still joining your account. Any on a deal that you had already met will"
    " count as assisted."
)


def merge_guest(*, guest: Player, user: User) -> list[str]:
    """Give the user all that the guest has, once. Returns what the player should be told."""
    if (news := _begin_merge(guest, user)) is None:  # Another request was first.
        return []
    if not in_steps(partial(hand_over, guest.pk, news), seconds=REQUESTS_SHARE_SECONDS):
        news.append(STILL_JOINING)
    return news


@transaction.atomic
def _begin_merge(guest: Player, user: User) -> list[str] | None:
    own, _ = Player.objects.get_or_create(user=user)
    locked = _lock_both(guest.pk, own.pk)
    if guest.pk not in locked or locked[guest.pk].joining_id:
        return None
    guest, player = locked[guest.pk], locked[own.pk]
    player.chosen_preferences = merged(
        own=player.chosen_preferences, other=guest.chosen_preferences
    )
    player.save(update_fields=["chosen_preferences"])
    guest.joining, guest.guest_token = player, new_guest_token()  # The cookie opens nothing now.
    guest.save(update_fields=["joining", "guest_token"])
    user.player = player
    replies = guest_joining.send(Player, guest=guest, player=player)
    return [notice for _, notice in replies if notice]


@transaction.atomic
def hand_over(guest_id: int, news: list[str]) -> bool:
    """One more step of a merge. Returns whether another is needed."""
    player_id = Player.objects.filter(pk=guest_id).values_list("joining", flat=True).first()
    if player_id is None or len(locked := _lock_both(guest_id, player_id)) < 2:
        return False
    guest, player = locked[guest_id], locked[player_id]
    replies = guest_handing_over.send(Player, guest=guest, player=player, news=news)
    if not (has_more := any(more for _, more in replies)):
        guest.delete()
    return has_more


def _lock_both(*player_ids: int) -> dict[int, Player]:
    both = Player.objects.filter(pk__in=player_ids).order_by("pk")
    return {player.pk: player for player in both.select_for_update(no_key=True)}


@transaction.atomic
def delete_account(*, user: User) -> None:
    # Locked before Django lists what to delete, so that no new game can slip in after that.
    list(Player.objects.filter(user=user).select_for_update(no_key=True))
    forget_wrong_passwords(user=user)
    user.delete()


def forget_wrong_passwords(*, user: User) -> None:
    """Lift any lock-out on the name, along with the addresses that django-axes kept for it."""
    reset(username=user.folded_name)
