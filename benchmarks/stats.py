"""The statistics page's queries and processor time, for short and long histories, on SQLite."""

import time
from argparse import ArgumentParser, Namespace
from importlib import import_module
from statistics import median

from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.harness import (
    Figure,
    Measuring,
    count,
    django_in_this_process,
    run,
)

CALLS = 9


def guest_with(games: int) -> Client:
    from accounts.identity import GUEST_COOKIE
    from accounts.models import Player

    player, client = Player.objects.create(), Client()
    import_module("tests.histories").add_random_results(player, games)
    client.cookies[GUEST_COOKIE] = player.guest_token
    return client


def measure(options: Namespace) -> Measuring:
    with django_in_this_process():
        call_command("migrate", verbosity=0)
        ms = {}
        for games in options.games:
            client = guest_with(games)
            with CaptureQueriesContext(connection) as queries:
                assert f'data-stat="played" data-value="{games}"' in client.get("/stats/").text
            yield Figure(f"{games:,} games: queries", len(queries))
            times = []
            for _ in range(CALLS):
                start = time.process_time()
                client.get("/stats/")
                times.append(1000 * (time.process_time() - start))
                yield None
            ms[games] = median(times)
            yield Figure(f"{games:,} games: processor time", ms[games], "ms")
    first, *others = options.games
    for games in others:
        yield Figure(f"{games:,} games ÷ {first:,} games", ms[games] / ms[first])


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("--games", type=count, nargs="+", default=[100, 1_000, 10_000])
    run(parser, games=[10, 100])
