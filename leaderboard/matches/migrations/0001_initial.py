import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import game.models.deals


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0004_deleted_players"),
        ("game", "0012_matches"),
    ]

    operations = [
        migrations.CreateModel(
            name="HiddenName",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="hidden_name",
                        serialize=False,
                        to="accounts.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=game.models.deals.new_code,
                        editable=False,
                        max_length=12,
                        unique=True,
                    ),
                ),
                ("kind", models.CharField(max_length=9)),
                (
                    "rule",
                    models.CharField(
                        choices=[
                            ("d1", "Easy"),
                            ("d1p3", "Medium"),
                            ("d3p3", "Hard (Turn 3)"),
                            ("d3", "Turn 3, unlimited"),
                            ("d1p1", "Vegas Turn 1"),
                        ],
                        max_length=4,
                    ),
                ),
                (
                    "scoring",
                    models.CharField(
                        choices=[
                            ("standard", "Standard"),
                            ("vegas", "Vegas"),
                            ("cumulative", "Cumulative Vegas"),
                        ],
                        max_length=10,
                    ),
                ),
                ("allows_undo", models.BooleanField(default=False)),
                (
                    "is_sealed",
                    models.BooleanField(
                        default=True, help_text="Unless its deal was public already."
                    ),
                ),
                ("most_entrants", models.PositiveSmallIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "opens_at",
                    models.DateTimeField(help_text="Empty until its host starts it.", null=True),
                ),
                ("closes_at", models.DateTimeField()),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_matches",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nickname", models.CharField(blank=True, max_length=30)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="accounts.player",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="matches.match",
                    ),
                ),
                (
                    "news_from",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.entrant",
                    ),
                ),
                (
                    "rematch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchDeal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="in_matches",
                        to="game.deal",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deals",
                        to="matches.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField(null=True)),
                ("home", models.PositiveSmallIntegerField(default=0)),
                ("time_ms", models.PositiveBigIntegerField(default=0)),
                ("moves", models.PositiveIntegerField(default=0)),
                ("score", models.IntegerField(default=0)),
                ("used_undo", models.BooleanField(default=False)),
                ("used_help", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="game.game",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="matches.entrant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("entrant", "number"), name="one_attempt")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("scoring", "cumulative"), _negated=True),
                name="a_match_has_no_run",
            ),
        ),
        migrations.AddIndex(
            model_name="entrant",
            index=models.Index(fields=["player", "joined_at"], name="entry_by_player"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("match", "player"), name="one_entry_each"),
        ),
        migrations.AddConstraint(
            model_name="matchdeal",
            constraint=models.UniqueConstraint(fields=("match", "number"), name="one_deal_a_turn"),
        ),
        migrations.AddIndex(
            model_name="entrant",
            index=models.Index(
                condition=models.Q(("news_from__isnull", False)),
                fields=["player", "joined_at"],
                name="entry_with_news",
            ),
        ),
    ]
