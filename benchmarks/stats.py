"""The statistics page's queries and processor time, for short and long histories, on SQLite.

The target is at most 1.5 times the time at 10,000 games as at 100.
"""

import time
from argparse import ArgumentParser, Namespace
from importlib import import_module
from statistics import median

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from benchmarks.harness import (
    Figure,
    Measuring,
    count,
    django_in_this_process,
    run,
)

CALLS = 25


def guest_with(games: int) -> Client:
    from accounts.identity import GUEST_COOKIE
    from accounts.models import Player

    player, client = Player.objects.create(), Client()
    import_module("tests.histories").add_random_results(player, games)
    client.cookies[GUEST_COOKIE] = player.guest_token
    return client


def add_a_win(client: Client) -> None:
    from accounts.identity import GUEST_COOKIE
    from accounts.models import Player

    player = Player.objects.get(guest_token=client.cookies[GUEST_COOKIE].value)
    won = {"status": "won", "ended_at": timezone.now()}
    import_module("tests.histories").add_results(player, [won])


def visit(client: Client, games: int) -> float:
    """Returns its processor time in milliseconds."""
    start = time.process_time()
    assert f'data-stat="played" data-value="{games}"' in client.get("/stats/").text
    return 1000 * (time.process_time() - start)


def measure(options: Namespace) -> Measuring:
    with django_in_this_process():
        call_command("migrate", verbosity=0)
        clients = {games: guest_with(games) for games in options.games}
        guest_with(1).get("/stats/")  # Loads the templates.
        for games, client in clients.items():
            yield Figure(f"{games:,} games: the first visit ever", visit(client, games), "ms")
            with CaptureQueriesContext(connection) as queries:
                visit(client, games)
            yield Figure(f"{games:,} games: queries", len(queries))
        for case, added in {"again": 0, "after one more game": 1}.items():
            times: dict[int, list[float]] = {games: [] for games in clients}
            for call in range(1, CALLS + 1):
                for games, client in clients.items():  # In turns, so that noise falls on all.
                    if added:
                        add_a_win(client)
                    times[games].append(visit(client, games + added * call))
                yield None
            first, *others = options.games
            yield Figure(f"{first:,} games, {case}", median(times[first]), "ms")
            for games in others:
                ratio = median(times[games]) / median(times[first])
                yield Figure(f"{games:,} games ÷ {first:,} games, {case}", ratio)


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--games", type=count, nargs="+", default=[100, 1_000, 10_000])
    run(parser, games=[10, 100])
