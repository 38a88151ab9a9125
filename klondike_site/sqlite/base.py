"""Django's SQLite backend, in which a process's transactions take turns.

SQLite has one writer and no queue: the others sleep and try again, longer each time. Under load
that leaves some moves waiting for seconds beside idle cores. A lock wakes the next one at once.
"""

import threading
from typing import Any

from django.db.backends.sqlite3 import base

PATIENCE_SECONDS = 1.0  # Then it goes ahead: turns are for speed, and SQLite still guards the data.

turn = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    has_turn = False

    def set_autocommit(self, autocommit: bool, *args: Any, **kwargs: Any) -> None:
        """`atomic` turns it off to begin a transaction, and on again once that has ended."""
        if not autocommit and not self.has_turn:
            self.has_turn = turn.acquire(timeout=PATIENCE_SECONDS)
        try:
            super().set_autocommit(autocommit, *args, **kwargs)
        except BaseException:
            self._end_turn()
            raise
        if autocommit:
            self._end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            turn.release()
