"""Brings the wins into line with the games that game's migration 0004 corrected.

The boards' keys and bands are written out here, as later code may change.
"""

from collections import Counter
from datetime import UTC
from typing import Any

from django.db import migrations
from django.db.models import Case, F, When

RESULT = ("player_id", "score", "time_ms", "moves", "won_at")
BAND_BITS = 7


def correct(apps: Any, schema_editor: Any) -> None:
    wins, place = (
        apps.get_model("leaderboard", "Win").objects,
        apps.get_model("leaderboard", "Place"),
    )
    total = F("game__score") + F("game__ranked_total_before")
    due = wins.annotate(
        due=Case(When(game__scoring="cumulative", then=total), default="game__score")
    )
    wrong = due.exclude(score=F("due"), scoring=F("game__scoring"))
    player_ids = set()
    for pk, player_id, score, scoring in list(
        wrong.values_list("pk", "player", "due", "game__scoring")
    ):
        wins.filter(pk=pk).update(score=score, scoring=scoring)
        player_ids.add(player_id)

    boards = set()
    for player_id in player_ids:
        held = place.objects.filter(player=player_id)
        shown = wins.filter(player=player_id, hidden_reason="", player__hiding=None)
        best: dict[str, Any] = {}
        for win in shown.order_by("-score", "time_ms", "moves", "won_at", "pk"):
            result = {name: getattr(win, name) for name in RESULT}
            for board in _boards_of(win):
                best.setdefault(board, place(board=board, win_id=win.pk, **result))
        boards |= {*best, *held.values_list("board", flat=True)}
        held.delete()
        place.objects.bulk_create(best.values())
    for board in boards:
        _count(apps, board, list(place.objects.filter(board=board).values_list("score", "time_ms")))


def _boards_of(win: Any) -> list[str]:
    scopes, at = [f"deal/{win.deal_id}"], win.won_at.astimezone(UTC)
    if win.kind in ("winnable", "random"):
        periods = f"{at:%Y-%m-%d}", f"{at:%G-W%V}", "all"
        scopes += [f"{deals}/{period}" for deals in ("any", win.kind) for period in periods]
    return [f"{win.scoring}/{win.rule}/{scope}" for scope in scopes]


def _count(apps: Any, board: str, results: list[tuple[int, int]]) -> None:
    def band(time_ms: int) -> int:
        dropped = max(time_ms.bit_length() - BAND_BITS, 0)
        return time_ms >> dropped << dropped

    for name, fields in (("ScoreCount", ["score"]), ("BandCount", ["score", "from_ms"])):
        table = apps.get_model("leaderboard", name)
        counts = Counter((score, band(time_ms))[: len(fields)] for score, time_ms in results)
        table.objects.filter(board=board).delete()
        table.objects.bulk_create(
            table(board=board, places=places, **dict(zip(fields, key, strict=True)))
            for key, places in counts.items()
        )


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0002_studies"), ("game", "0005_only_real_modes")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
