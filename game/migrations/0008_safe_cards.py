from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_name_generated_deals"),
    ]

    operations = [
        migrations.AlterField(
            model_name="action",
            name="kind",
            field=models.CharField(
                choices=[
                    ("move", "Move"),
                    ("undo", "Undo"),
                    ("redo", "Redo"),
                    ("hint", "Hint"),
                    ("next", "Next"),
                    ("rewind", "Rewind"),
                    ("finish", "Finish"),
                    ("safe", "Safe"),
                    ("playout", "Playout"),
                    ("pause", "Pause"),
                    ("resume", "Resume"),
                    ("giveup", "Giveup"),
                    ("inherit", "Inherit"),
                ],
                max_length=7,
            ),
        ),
    ]
