"""The pace of a win no longer counts turning the stock, and runs from the deal."""

from typing import Any

from django.db import migrations

FASTEST_HANDS_MS = 200


def unflag(apps: Any, schema_editor: Any) -> None:
    for win in apps.get_model("leaderboard", "Win").objects.filter(is_too_fast=True):
        before_last = win.game.moves - len(win.game.actions.latest("version").played.split())
        cards_moved = sum(":" in move for move in win.game.stored_line.split()[:before_last])
        win.is_too_fast = win.time_ms < cards_moved * FASTEST_HANDS_MS
        win.save(update_fields=["is_too_fast"])


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0005_place_hidden_players")]

    operations = [migrations.RunPython(unflag, migrations.RunPython.noop)]
