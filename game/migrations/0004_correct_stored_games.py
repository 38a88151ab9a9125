"""Corrects what version 1.0 stored: studies that counted, modes that the rules lack, and the totals
of both. It deletes nothing. The rules are written out here, as later code may change.
"""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

SCORINGS = {
    "d1": ["standard"],
    "d1p3": ["standard"],
    "d3p3": ["standard", "vegas", "cumulative"],
    "d3": ["standard"],
    "d1p1": ["vegas", "cumulative"],
}
MEETING = ["move", "finish", "undo", "redo", "hint", "next", "rewind", "playout"]
MAIN_BOARD_KINDS = ("winnable", "random")
NO_RUN = {"run": None, "total_before": 0, "ranked_total_before": 0}
STAKE = 52


def correct(apps: Any, schema_editor: Any) -> None:
    games, actions = (apps.get_model("game", name).objects for name in ("Game", "Action"))
    run_ids = _correct_modes(games) | _mark_studies(games, actions)
    for run_id in run_ids - {None}:
        _recount(games, run_id)

    first = actions.filter(game=OuterRef("pk"), kind__in=MEETING).order_by("version")
    games.update(met_at=Subquery(first.values("at")[:1]))
    viewing = apps.get_model("game", "Viewing")
    reviewed = games.filter(met_at=None, review__isnull=False).annotate(at=F("ended_at"))
    viewing.objects.bulk_create(
        viewing(**row) for row in reviewed.values("player_id", "deal_id", "at")
    )


def _correct_modes(games: Any) -> set[int | None]:
    """The rule stands, as the log was played under it. Returns the runs that lose a deal."""
    run_ids = set()
    for rule, offered in SCORINGS.items():
        for game in games.filter(rule=rule).exclude(scoring__in=offered):
            *home, _, _, standard, by_solver = map(int, game.stored_position.split()[2:])
            vegas = 5 * max(sum(home) - by_solver, 0) - STAKE
            score = standard if offered[0] == "standard" else vegas
            games.filter(pk=game.pk).update(scoring=offered[0], score=score, **NO_RUN)
            run_ids.add(game.run_id)
    return run_ids


def _mark_studies(games: Any, actions: Any) -> set[int | None]:
    studies = games.filter(pk__in=actions.filter(kind="inherit").values("game"))
    run_ids = set(studies.values_list("run", flat=True))
    studies.filter(scoring="cumulative").update(scoring="vegas")
    studies.update(kind="study", **NO_RUN)
    return run_ids


def _recount(games: Any, run_id: int | None) -> None:
    true = ranked = main = 0
    for game in games.filter(run=run_id).order_by("dealt_at").only("kind", "mark", "score"):
        is_main = game.kind in MAIN_BOARD_KINDS
        games.filter(pk=game.pk).update(
            total_before=true, ranked_total_before=main if is_main else ranked
        )
        counted = game.score if game.mark == "unassisted" else -STAKE
        true, ranked = true + game.score, ranked + counted
        main += counted if is_main else -STAKE


class Migration(migrations.Migration):
    dependencies = [("game", "0003_studies_and_meetings")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
