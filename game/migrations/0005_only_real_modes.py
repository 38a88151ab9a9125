from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0004_correct_stored_games")]

    operations = [
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("rule", "d1"), ("scoring__in", ["standard"])),
                    models.Q(("rule", "d1p3"), ("scoring__in", ["standard"])),
                    models.Q(
                        ("rule", "d3p3"), ("scoring__in", ["standard", "vegas", "cumulative"])
                    ),
                    models.Q(("rule", "d3"), ("scoring__in", ["standard"])),
                    models.Q(("rule", "d1p1"), ("scoring__in", ["vegas", "cumulative"])),
                    _connector="OR",
                ),
                name="a_mode_of_the_rules",
            ),
        ),
    ]
