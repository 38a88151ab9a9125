"""Django's database sessions. Every move reads one, so it is read in plain SQL."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

_BY_KEY = "SELECT * FROM django_session WHERE session_key = %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if str(self.session_key).isalnum():  # PostgreSQL fails on a NUL.
            for stored in Session.objects.raw(_BY_KEY, [self.session_key]):
                if stored.expire_date > timezone.now():
                    return self.decode(stored.session_data)
        return super().load()  # It finds none either, and drops the key.
