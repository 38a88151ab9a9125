from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0011_records"),
    ]

    operations = [
        migrations.AddField(
            model_name="deal",
            name="sealed_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="allows_undo",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="game",
            name="match_code",
            field=models.CharField(blank=True, db_default="", default="", max_length=12),
        ),
        migrations.AddField(
            model_name="game",
            name="match_label",
            field=models.CharField(blank=True, db_default="", default="", max_length=30),
        ),
    ]
