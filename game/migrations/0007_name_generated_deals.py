"""Gives each generated deal the rule and grade that it was made for, and takes the count of deals
out of the ladders' description, since a curator can change it.
"""

from typing import Any

from django.db import migrations

LADDER = " that climb from gentle to brutal. Every one can be won."


def correct(apps: Any, schema_editor: Any) -> None:
    deals, solutions, jobs, collections = (
        apps.get_model("game", name).objects for name in ("Deal", "Solution", "Job", "Collection")
    )
    for job in jobs.filter(kind="generate"):
        # A generated line took no search. A deck that was edited since has lost that line.
        made = solutions.filter(deal__in=job.deal_ids, rule=job.rules[0], budget_ms=0)
        for deal_id, rule, grade in list(made.values_list("deal", "rule", "grade")):
            deals.filter(pk=deal_id).update(rule=rule, grade=grade)
    collections.filter(description=f"Eight deals{LADDER}").update(description=f"Deals{LADDER}")


class Migration(migrations.Migration):
    dependencies = [("game", "0006_batches_and_copies")]

    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
