"""Counts the database's work, which unlike its time is the same in every run."""

from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import connection


@dataclass
class Effort:
    """Steps are those of SQLite's virtual machine, in tens. On PostgreSQL there are none."""

    queries: list[str] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)

    def assert_no_more_than(self, other):
        assert len(self.queries) <= len(other.queries)
        ours = sorted(zip(self.steps, self.queries, strict=True), reverse=True)
        for (steps, query), usual in zip(ours, sorted(other.steps, reverse=True), strict=False):
            assert steps <= 1.1 * usual + 10, query


@contextmanager
def effort():
    spent = Effort()

    def note_query(execute, sql, *rest):
        spent.queries.append(sql)
        spent.steps.append(0)
        return execute(sql, *rest)

    def note_steps():
        if spent.steps:
            spent.steps[-1] += 1

    connection.ensure_connection()
    watch = getattr(connection.connection, "set_progress_handler", lambda *given: None)
    watch(note_steps, 10)
    try:
        with connection.execute_wrapper(note_query):
            yield spent
    finally:
        watch(None, 0)


def gather_statistics():
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
