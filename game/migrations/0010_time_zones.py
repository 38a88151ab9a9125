from django.db import migrations, models

import accounts.days


class Migration(migrations.Migration):
    dependencies = [("game", "0009_gesture_ids")]

    operations = [
        # The database is given no default, so that no game is rewritten.
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AddField("game", "zone", models.CharField(max_length=64, null=True))
            ],
            state_operations=[
                migrations.AddField(
                    "game",
                    "zone",
                    models.CharField(default=accounts.days.zone_name, max_length=64, null=True),
                )
            ],
        ),
        migrations.AlterField(
            "daily", "day", models.DateField(help_text="It opens when that date begins at UTC+14.")
        ),
    ]
