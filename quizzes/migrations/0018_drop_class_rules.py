from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0017_daily_five"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="learner",
            name="class_rules",
        ),
    ]
