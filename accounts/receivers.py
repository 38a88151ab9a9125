"""What happens on every way of signing in or out, the admin's included, and after it."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts import deletion
from accounts.identity import find_guest, forget_guest
from accounts.models import Player, User
from accounts.repeats import forget_old_receipts
from accounts.services import hand_over, merge_guest
from accounts.signals import chores_due


@receiver(user_logged_in)
def bring_the_guest_along(*, request: HttpRequest, user: User, **signal: Any) -> None:
    if guest := find_guest(request):
        for notice in merge_guest(guest=guest, user=user):
            messages.info(request, notice)
    forget_guest(request)


@receiver(user_logged_out)
def leave_nothing_behind(*, request: HttpRequest, **signal: Any) -> None:
    forget_guest(request)
    rotate_token(request)
    list(messages.get_messages(request))  # Reading them discards them.


@receiver(chores_due)
def go_on_merging(**signal: Any) -> bool:
    """For a guest with a long history, or one whose sign-in was cut short."""
    if guest := Player.objects.filter(joining__isnull=False).first():
        hand_over(guest.pk, [])
    return guest is not None


@receiver(chores_due)
def go_on_clearing_up(**signal: Any) -> bool:
    return deletion.clear_some()


@receiver(chores_due)
def sweep_receipts(**signal: Any) -> bool:
    forget_old_receipts()
    return False
