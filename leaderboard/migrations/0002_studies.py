from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="win",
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
    ]
