"""Drops the stored replies to forms, which could hold a recovery code, a guest's cookie or a pasted record."""

from django.db import migrations


def drop_table(apps, editor):
    """Safe to run again after an interruption, since VACUUM cannot be part of a transaction."""
    model = apps.get_model("quizzes", "Submission")
    if model._meta.db_table in editor.connection.introspection.table_names():
        editor.delete_model(model)
    if editor.connection.vendor == "sqlite":  # or the text would stay in the file's free pages, and in its backups
        editor.execute("VACUUM")


def create_table(apps, editor):
    editor.create_model(apps.get_model("quizzes", "Submission"))


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("quizzes", "0006_merge_offers")]

    operations = [
        migrations.RunPython(drop_table, create_table),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Submission")]),
    ]
