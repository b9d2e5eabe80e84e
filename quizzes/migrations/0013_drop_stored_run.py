from django.db import migrations


def drop_run(apps, schema_editor):
    """A streak is worked out from the days and `run_before`, so its stored length is not read."""
    learners = apps.get_model("quizzes", "Learner").objects.using(schema_editor.connection.alias)
    for pk in list(learners.filter(stored_stats__has_key="run").values_list("pk", flat=True)):
        stats = learners.values_list("stored_stats", flat=True).get(pk=pk)
        del stats["run"]
        learners.filter(pk=pk).update(stored_stats=stats)


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0012_former_ids")]

    operations = [migrations.RunPython(drop_run, migrations.RunPython.noop)]
