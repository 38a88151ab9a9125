import threading

import pytest

from accounts import mail


@pytest.fixture
def mail_on(settings, monkeypatch):
    """A request for a reset link returns when its mail has gone, and not at a set time."""

    class Awaited(threading.Thread):
        def start(self):
            super().start()
            self.join()

    settings.MAIL_ENABLED = True
    monkeypatch.setattr(mail, "Thread", Awaited)
    monkeypatch.setattr(mail, "HEAD_START_SECONDS", 0)
