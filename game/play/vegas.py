"""Cumulative Vegas runs and their totals.

Beside the true total, each game has a ranked one, in which a deal that had help counts as its lost
stake. On the way to a main board so does a deal that the player chose, as it could be studied.
"""

from django.db import transaction
from django.db.models import Case, F, Q, Sum, When

from accounts.models import Player
from game.models import Game, Mark, VegasRun
from game.rules.scoring import VEGAS_STAKE


def open_run(player: Player) -> VegasRun:
    return VegasRun.objects.get_or_create(player=player, is_open=True)[0]


def running_total(player: Player) -> int:
    games = Game.objects.filter(run__player=player, run__is_open=True)
    return int(games.aggregate(total=Sum("score", default=0))["total"])


def totals_before(game: Game) -> tuple[int, int]:
    """The true and the ranked total of the deals that came before this one in its run."""
    if game.run_id is None:
        return 0, 0
    counts = Q(mark=Mark.UNASSISTED)
    if game.kind in Game.MAIN_BOARD_KINDS:
        counts &= Q(kind__in=Game.MAIN_BOARD_KINDS)
    totals = Game.objects.filter(run=game.run_id, dealt_at__lt=game.dealt_at).aggregate(
        true=Sum("score", default=0),
        ranked=Sum(Case(When(counts, then=F("score")), default=-VEGAS_STAKE), default=0),
    )
    return totals["true"], totals["ranked"]


@transaction.atomic
def reset_total(*, player: Player) -> None:
    """Start a new run. A deal in progress comes along, so a reset cannot shed a bad one."""
    player.lock()
    player.vegas_runs.update(is_open=False)
    player.games.filter(on_table=True, status=Game.Status.PLAYING, run__isnull=False).update(
        run=open_run(player), total_before=0, ranked_total_before=0
    )
