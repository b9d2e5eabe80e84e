from django.db import migrations

DAYS_KEPT = 60


def padded(row, defaults):
    """The row, with the last of `defaults` for the places that it lacks."""
    return [*row, *defaults[len(row) :]]


def fill_in(apps, schema_editor):
    """Gives the progress that earlier releases stored every field that it has today. No level changes."""
    Learner = apps.get_model("quizzes", "Learner")
    learners = Learner.objects.using(schema_editor.connection.alias)
    for pk in list(learners.values_list("pk", flat=True)):
        estimates, stats = learners.values_list("stored_estimates", "stored_stats").get(pk=pk)
        if estimates:
            estimates = {"forms": {}, "path": [], "cases": {}} | estimates
            estimates["all"] = padded(estimates["all"], [0] * 8)
            estimates["misses"] = [padded(row, [""] * 4) for row in estimates["misses"]]
            # 1.0.0 had no introductions, so a skill that was answered there counts as introduced.
            standing = [0, 0, 0, 0, 0, 0, 1, "", 0, 0]
            estimates["skills"] = {skill: padded(row, standing) for skill, row in estimates["skills"].items()}
        if stats:
            stats.setdefault("run_before", max(0, stats["run"] - DAYS_KEPT))
        learners.filter(pk=pk).update(stored_estimates=estimates, stored_stats=stats)


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0008_form_keys")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
