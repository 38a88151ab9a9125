"""Long histories of results, written straight to the database with no logs behind them."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from game.models import Game
from game.play import vegas
from game.rules import STOCK_RULES
from tests.decks import easy_deck
from tests.table import published


def add_results(player, results):
    """Finished games an hour apart, oldest first. Each result is a dict of a game's fields."""
    deal, start = published(easy_deck()), timezone.now() - timedelta(hours=len(results))
    plain = {"deal": deal, "rule": "d1", "scoring": "standard", "kind": "chosen", "on_table": False}
    times = (start + timedelta(hours=hour) for hour in range(len(results)))
    Game.objects.bulk_create(
        Game(player=player, **plain | {"dealt_at": at, "ended_at": at} | result)
        for at, result in zip(times, results, strict=True)
    )


def add_random_results(player, count):
    random, run = Random(count), vegas.open_run(player)

    def result():
        rule = random.choice(list(STOCK_RULES.values()))
        scoring = random.choice(rule.scorings)
        status = random.choices(["won", "lost", "practice"], [8, 11, 1])[0]
        home = 52 if status == "won" else random.randrange(15)
        return {
            "rule": rule.key,
            "scoring": scoring,
            "run": run if scoring == "cumulative" else None,
            "status": status,
            "mark": status if status == "practice" else random.choice(["unassisted", "assisted"]),
            "score": home * random.randint(10, 14) if scoring == "standard" else 5 * home - 52,
            "moves": random.randint(90, 190),
            "elapsed_ms": random.randint(100_000, 900_000),
        }

    add_results(player, [result() for _ in range(count)])
