"""Gives hidden players their places, which boards are now read without."""

from importlib import import_module
from typing import Any

from django.db import migrations

earlier = import_module("leaderboard.migrations.0003_correct_stored_wins")


def place(apps: Any, schema_editor: Any) -> None:
    model, wins = apps.get_model("leaderboard", "Place"), apps.get_model("leaderboard", "Win")
    theirs = wins.objects.filter(player__hiding__isnull=False, hidden_reason="")
    best: dict[tuple[int, str], Any] = {}
    for win in theirs.order_by("-score", "time_ms", "moves", "won_at", "pk"):
        result = {name: getattr(win, name) for name in earlier.RESULT}
        for board in earlier._boards_of(win):
            best.setdefault((win.player_id, board), model(board=board, win_id=win.pk, **result))
    _replace_theirs(apps, list(best.values()))


def unplace(apps: Any, schema_editor: Any) -> None:
    _replace_theirs(apps, [])


def _replace_theirs(apps: Any, new: list[Any]) -> None:
    places = apps.get_model("leaderboard", "Place").objects
    old = places.filter(player__hiding__isnull=False)
    boards = {*old.values_list("board", flat=True), *(each.board for each in new)}
    old.delete()
    places.bulk_create(new)
    for board in boards:
        results = places.filter(board=board).values_list("score", "time_ms")
        earlier._count(apps, board, list(results))


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0004_rivals")]

    operations = [migrations.RunPython(place, unplace)]
