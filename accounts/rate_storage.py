"""Lets the `limits` library keep its counters in the site's database."""

import time

from django.db import DatabaseError, transaction
from django.db.models import F, QuerySet
from limits.storage import Storage

from accounts.models import RateCounter


class DatabaseStorage(Storage):
    STORAGE_SCHEME = ["django-db"]

    @property
    def base_exceptions(self) -> type[Exception]:
        return DatabaseError

    @transaction.atomic
    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        if not self._live(key).update(count=F("count") + amount):
            now = time.time()
            RateCounter.objects.filter(key=key, expires_at__lte=now).delete()
            window = RateCounter(key=key, count=0, expires_at=now + expiry)
            RateCounter.objects.bulk_create([window], ignore_conflicts=True)
            self._live(key).update(count=F("count") + amount)
        return self.get(key)

    def get(self, key: str) -> int:
        return self._live(key).values_list("count", flat=True).first() or 0

    def get_expiry(self, key: str) -> float:
        return self._live(key).values_list("expires_at", flat=True).first() or time.time()

    def check(self) -> bool:
        return True

    def reset(self) -> int:
        return RateCounter.objects.all().delete()[0]

    def clear(self, key: str) -> None:
        RateCounter.objects.filter(key=key).delete()

    def _live(self, key: str) -> QuerySet[RateCounter]:
        return RateCounter.objects.filter(key=key, expires_at__gt=time.time())
