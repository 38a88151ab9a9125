"""Names the ladders for their rules, as "Easy" headed brutal deals. A curator's titles stay."""

from typing import Any

from django.db import migrations

NAMES = {"Easy": "Draw 1", "Medium": "Three-pass", "Hard": "Draw 3"}


def rename(apps: Any, schema_editor: Any) -> None:
    deals, collections = (apps.get_model("game", name).objects for name in ("Deal", "Collection"))
    for old, new in NAMES.items():
        collections.filter(title=f"The {old} ladder").update(title=f"The {new} ladder")
        for rung in range(1, 9):
            named = deals.filter(title=f"{old} ladder, rung {rung}")
            named.update(title=f"{new} ladder, rung {rung}")


class Migration(migrations.Migration):
    dependencies = [("game", "0013_analyses")]

    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
