from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0011_joining_by_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="formermember",
            name="other_names",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="formermember",
            name="school_id",
            field=models.CharField(blank=True, default="", max_length=254),
        ),
    ]
