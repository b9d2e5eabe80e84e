"""Copies of the SQLite database, made and put back while the site runs."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader


class BackupError(Exception):
    """The message names the cause."""


def usual_path(now: datetime, why: str) -> Path:
    return Path(settings.DATA_DIR) / "backups" / f"{now:%Y%m%d-%H%M%S-%f}-{why}.sqlite3"


def back_up(target: Path) -> None:
    """Writes a consistent copy, as one file that appears only once it is whole."""
    live = _live()
    if not live.is_file() or "django_migrations" not in connection.introspection.table_names():
        raise BackupError(f"There is no database at {live} yet.")
    if target.exists():
        raise BackupError(f"{target} already exists.")
    draft = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if draft.is_file():
            draft.unlink()
        raise BackupError(f"Cannot write {target}: {error}.") from None


def restore(source: Path, now: datetime) -> Path | None:
    """Replaces the database with a backup, in one transaction. Returns where the replaced one was kept."""
    live = _live()
    if not source.is_file():
        raise BackupError(f"There is no file at {source}.")
    if live.exists() and source.samefile(live):
        raise BackupError(f"{source} is the site's own database, not a backup.")
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        _check(backup, source)
        kept = _keep(live, usual_path(now, "before-restore")) if live.exists() else None
        try:
            with closing(sqlite3.connect(live, timeout=30)) as target:
                backup.backup(target)
        except sqlite3.Error as error:
            raise BackupError(f"Cannot write {live}: {error}.") from None
    return kept


def from_newer_release(applied: set[tuple[str, str]]) -> bool:
    """Whether a database has had migrations that this release does not know."""
    known = MigrationLoader(None).disk_migrations
    return any(app == "quizzes" and (app, name) not in known for app, name in applied)


def _keep(live: Path, target: Path) -> Path:
    """A database too damaged to copy is the usual reason to restore, so that one is moved aside as it is."""
    try:
        with closing(sqlite3.connect(live)) as database:
            sound = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.OperationalError as error:
        raise BackupError(f"Cannot read {live}: {error}.") from None
    except sqlite3.DatabaseError:
        sound = False
    if sound and connection.introspection.table_names():
        back_up(target)
        return target
    target.parent.mkdir(exist_ok=True)
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{suffix}")).exists():
            part.replace(f"{target}{suffix}")
    return target


def _check(backup: sqlite3.Connection, source: Path) -> None:
    try:
        sound = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise BackupError(f"{source} is damaged, or is not a Dorasite backup: {error}.") from None
    if not sound or ("quizzes", "0001_initial") not in applied:
        raise BackupError(f"{source} is damaged, or is not a Dorasite backup.")
    if from_newer_release(applied):
        raise BackupError(f"{source} was written by a newer release of Dorasite. Upgrade first.")


def _live() -> Path:
    if connection.vendor != "sqlite":
        raise BackupError("This command is for SQLite. On PostgreSQL use pg_dump and pg_restore: see docs/running.md.")
    return Path(connection.settings_dict["NAME"])
