from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0015_course_weeks")]

    operations = [migrations.RemoveField(model_name="game", name="last_used")]
