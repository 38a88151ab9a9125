"""A member's download and deletion. A guest is in no club, so a sign-in has nothing to merge."""

from contextlib import suppress
from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import account_closing, chores_due, data_requested, deletion_offered
from leaderboard.matches.clubs import membership
from leaderboard.matches.clubs.models import Club, Member

_TERMS = ("rule", "deal_count", "allows_undo", "last_day", "ends_at", "zone")


@receiver(data_requested)
def club_section(*, player: Player, **signal: Any) -> dict[str, Any]:
    members = player.memberships.select_related("club").order_by("pk")
    return {"clubs": [_exported(member) for member in members]}


@receiver(deletion_offered)
def what_becomes_of_own_clubs(*, player: Player, **signal: Any) -> list[str]:
    return [_what_becomes_of(club) for club in player.own_clubs.order_by("name", "pk")]


@receiver(account_closing)
def leave_every_club(*, player: Player, **signal: Any) -> None:
    for club in Club.objects.filter(members__player=player).order_by("pk"):
        with suppress(Club.DoesNotExist):
            membership.leave(club, player=player)


@receiver(pre_delete, sender=Player)
def withdraw_user(*, instance: Player, **signal: Any) -> None:
    """For a user whom a program deletes outright."""
    if not instance.is_guest:
        leave_every_club(player=instance)


@receiver(chores_due)
def go_on_clearing_up(**signal: Any) -> bool:
    return membership.clear_some()


def _what_becomes_of(club: Club) -> str:
    yours = "Your hidden club" if club.is_hidden else f"Your club “{club}”"
    if heir := membership.successor(club):
        return f"{yours} will pass to {heir.name}, the member of longest standing."
    return f"{yours} has no other member, so it will be deleted too."


def _exported(member: Member) -> dict[str, Any]:
    """Nothing of any other member's, and not the link, which would let a reader in."""
    club = member.club
    rounds = club.rounds.filter(match__entrants__player=member.player_id).order_by("number")
    return {
        "code": club.code,
        "name": None if club.is_hidden else club.name,
        "joined_at": member.joined_at,
        "is_organiser": member.is_organiser,
        **{name: getattr(club, name) for name in _TERMS},
        "rounds": [
            {"number": number, "match": code}
            for number, code in rounds.values_list("number", "match__code")
        ],
    }
