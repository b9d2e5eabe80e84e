from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from quizzes.models import Learner, User

SOURCE = "source"


class Command(BaseCommand):
    help = "Copies a stopped site's SQLite database, whole, into the empty PostgreSQL database of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not file.is_file():
            raise CommandError(f"There is no file at {file}.")
        source = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file), "OPTIONS": {}}
        connections.settings[SOURCE] = connections.settings["default"] | source
        call_command("migrate", interactive=False, verbosity=0)
        try:
            _check()
            # Not dumpdata and loaddata: their JSON cuts times to the millisecond, and they save one row at a time.
            with transaction.atomic(SOURCE), transaction.atomic():
                ContentType.objects.all().delete()  # made by migrate, perhaps with other ids than the source's
                models = apps.get_models(include_auto_created=True)
                rows = sum(_copy(model) for model in models)
                _continue_ids({model._meta.db_table for model in models})
        except Error as error:
            raise CommandError(f"Nothing was copied: {error}") from None
        self.stdout.write(f"Copied {rows} rows.")


def _check() -> None:
    if User.objects.exists() or Learner.objects.exists():
        raise CommandError("The PostgreSQL database already has users or learners. Copy into an empty one.")
    ours, theirs = (set(MigrationRecorder(connections[name]).applied_migrations()) for name in ("default", SOURCE))
    if ours != theirs:
        raise CommandError("That is not a database of this release. Start the site on it once, stop it, and try again.")


def _copy(model: type[Model]) -> int:
    rows, copied = model._base_manager.using(SOURCE).order_by("pk").iterator(), 0
    while batch := list(islice(rows, 1000)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied


def _continue_ids(tables: set[str]) -> None:
    """From the last id ever given, not the highest left: an old link must not lead to something new."""
    with connections[SOURCE].cursor() as source, connection.cursor() as target:
        for table, last in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0").fetchall():
            if table in tables:
                target.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
