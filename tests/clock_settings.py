"""For a real server whose clock a test moves, by the seconds in its data folder's `clock`."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from klondike_site.settings import *  # noqa: F403
from klondike_site.settings import DATA_DIR

timezone.now = lambda: (
    datetime.now(UTC) + timedelta(seconds=float((DATA_DIR / "clock").read_text()))
)
