"""Lets one request make what many ask for at once, on whichever nodes, while the others wait."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from game.models import Claim

# Then its holder is taken for dead. If it was only slow, a unique constraint keeps one result.
CLAIM_LASTS = timedelta(seconds=10)
_POLL_SECONDS = 0.05


def make_once(name: str, *, is_made: Callable[[], bool], make: Callable[[], None]) -> None:
    """Call it outside any transaction. If `make` raises, one of those who wait tries next."""
    while not is_made():
        if not (claim := _claim(name)):
            time.sleep(_POLL_SECONDS)
            continue
        try:
            if not is_made():
                make()
            return
        finally:
            claim.delete()


def _claim(name: str) -> Claim | None:
    now = timezone.now()
    if Claim.objects.filter(name=name, lapses_at__gt=now).exists():  # Waiting takes no write lock.
        return None
    try:
        with transaction.atomic():
            Claim.objects.filter(lapses_at__lte=now).delete()
            return Claim.objects.create(name=name, lapses_at=now + CLAIM_LASTS)
    except IntegrityError:
        return None
