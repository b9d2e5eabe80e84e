from django.db import migrations, models


def keep_first_names(apps, schema_editor):
    members = apps.get_model("quizzes", "Member").objects
    for pk, name in list(members.exclude(first_named=models.F("name")).values_list("pk", "first_named")):
        members.filter(pk=pk).update(other_names=[name])


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0003_tutor_version")]

    operations = [
        migrations.AddField("member", "other_names", models.JSONField(blank=True, default=list)),
        migrations.AddField("member", "school_id", models.CharField(blank=True, default="", max_length=254)),
        migrations.RunPython(keep_first_names),
        migrations.RemoveField("member", "first_named"),
    ]
