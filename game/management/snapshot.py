"""One consistent view of a database that is in use."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connections


@contextmanager
def snapshot(alias: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """For reading only. Unlike `atomic` on our SQLite, it makes no player wait."""
    connection = connections[alias]
    if connection.in_atomic_block:
        yield
        return
    level = "ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else "DEFERRED"
    usual = connection.settings_dict
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {level}")
        # Within one transaction a pooler keeps to one connection, so a long table can be streamed.
        connection.settings_dict = usual | {"DISABLE_SERVER_SIDE_CURSORS": False}
        try:
            yield
        finally:
            connection.settings_dict = usual
            cursor.execute("ROLLBACK")
