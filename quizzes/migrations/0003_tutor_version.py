from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0002_teaching")]

    operations = [
        migrations.RenameField("learner", "stored_tally", "stored_stats"),
        # False becomes 0, the tutor of 1.0.0, and true becomes 1, that of 1.1.0.
        migrations.RenameField("attempt", "by_form", "tutor_version"),
        migrations.AlterField("attempt", "tutor_version", models.PositiveIntegerField(default=2)),
    ]
