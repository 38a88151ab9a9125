import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_deleted_players"),
        ("game", "0012_matches"),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="game.game",
                    ),
                ),
                (
                    "version",
                    models.PositiveSmallIntegerField(help_text="Of the coach that judged it."),
                ),
                ("stored_ending", models.JSONField()),
                ("stored_judgements", models.JSONField(default=list)),
                ("choice_count", models.PositiveSmallIntegerField()),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("accuracy", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("mistake_count", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("ended_at", models.DateTimeField()),
                (
                    "is_counted",
                    models.BooleanField(default=False, help_text="In the player's statistics."),
                ),
                (
                    "faults",
                    models.TextField(blank=True, help_text="Of the mistakes that have a reason."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analyses",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
                "indexes": [
                    models.Index(
                        fields=["player", "mistake_count", "ended_at"], name="analysis_by_mistakes"
                    ),
                    models.Index(
                        condition=models.Q(("is_counted", True)),
                        fields=["player", "ended_at"],
                        name="counted_analyses",
                    ),
                ],
            },
        ),
    ]
