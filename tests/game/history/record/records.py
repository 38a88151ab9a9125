"""Made-up histories for the record's tests."""

from accounts.models import Player
from game.history import stats
from tests.histories import add_results

# A slow, long win on Easy, which earns nothing but the two trophies for winning at all.
WON = {"status": "won", "elapsed_ms": 600_000, "moves": 150, "score": 500}
HELPED = WON | {"mark": "assisted"}
LOST = {"status": "lost"}
PRACTICE = {"status": "practice", "mark": "practice"}
VEGAS = {"rule": "d1p1", "scoring": "vegas"}


def player_with(*results):
    player = Player.objects.create()
    add_results(player, results)
    return player


def games_of(player):
    return list(player.games.order_by("ended_at"))


def award(player, key):
    return next(award for award in stats.trophies(player) if award.trophy.key == key)


def earned(player):
    return {award.trophy.key for award in stats.trophies(player) if award.is_earned}
