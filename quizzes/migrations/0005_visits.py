import django.utils.timezone
from django.core import signing
from django.db import migrations, models

SALT = "django.contrib.sessions.SessionStore"
BACKEND = "_auth_user_backend"


def use_djangos_backend(apps, schema_editor):
    """A sign-in names the backend that made it, and Django ends one whose backend is gone, as that of 1.1.0 is."""
    sessions = apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)
    for key, signed in list(sessions.values_list("pk", "session_data")):
        try:
            data = signing.loads(signed, salt=SALT)
        except signing.BadSignature:  # made under another secret key, so it has ended already
            continue
        if data.get(BACKEND) == "quizzes.visiting.sessions.Backend":
            data[BACKEND] = "django.contrib.auth.backends.ModelBackend"
            sessions.filter(pk=key).update(session_data=signing.dumps(data, salt=SALT, compress=True))


class Migration(migrations.Migration):
    dependencies = [
        ("quizzes", "0004_school_ids"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.RenameModel("Strikes", "ThrottleCount"),
        # Nothing says when a guest's cookie was last renewed, so each is taken to have visited now.
        migrations.AddField("learner", "last_visit", models.DateTimeField(default=django.utils.timezone.now)),
        migrations.RunPython(use_djangos_backend, migrations.RunPython.noop),
    ]
