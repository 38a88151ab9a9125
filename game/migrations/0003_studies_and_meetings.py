import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_joining_guests"),
        ("game", "0002_curation"),
    ]

    operations = [
        migrations.CreateModel(
            name="Viewing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="met_at",
            field=models.DateTimeField(blank=True, help_text="The first move or help.", null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="deal",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="game.deal",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("winnable", "Winnable"),
                    ("random", "Random"),
                    ("graded", "Graded"),
                    ("chosen", "Chosen"),
                    ("study", "Study"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="run",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="games",
                to="game.vegasrun",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "status"], name="game_by_status"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["deal", "player"], name="game_by_deal"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["run", "ended_at", "mark", "kind", "score", "id"], name="game_by_run"
            ),
        ),
        migrations.AddField(
            model_name="viewing",
            name="deal",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="viewings", to="game.deal"
            ),
        ),
        migrations.AddField(
            model_name="viewing",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="viewings",
                to="accounts.player",
            ),
        ),
        migrations.AddIndex(
            model_name="viewing",
            index=models.Index(fields=["player", "deal"], name="viewing_by_player"),
        ),
    ]
