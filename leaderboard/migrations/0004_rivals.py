from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_joining_guests"),
        ("game", "0005_only_real_modes"),
        ("leaderboard", "0003_correct_stored_wins"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="win",
            name="win_by_player",
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                fields=[
                    "player",
                    "scoring",
                    "rule",
                    "kind",
                    "hidden_reason",
                    "-score",
                    "time_ms",
                    "moves",
                    "won_at",
                    "game_id",
                ],
                name="own_wins_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                fields=["player", "scoring", "rule", "kind", "hidden_reason", "won_at"],
                name="own_wins_by_date",
            ),
        ),
    ]
