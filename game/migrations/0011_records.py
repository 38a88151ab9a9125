import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_deleted_players"),
        ("game", "0010_time_zones"),
    ]

    operations = [
        migrations.CreateModel(
            name="FreshStart",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="accounts.player",
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Ledger",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("figures", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player", "ended_at", "dealt_at", "mark"], name="game_by_end"
            ),
        ),
        migrations.AddField(
            model_name="ledger",
            name="player",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.player"
            ),
        ),
    ]
