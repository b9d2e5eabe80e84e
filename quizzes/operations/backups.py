"""Copies of the SQLite database, made and put back while the site runs. Each `CommandError` names its cause."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader


def usual_path(now: datetime, why: str) -> Path:
    return Path(settings.DATA_DIR) / "backups" / f"{now:%Y%m%d-%H%M%S-%f}-{why}.sqlite3"


def back_up(target: Path) -> None:
    """Writes a consistent copy, as one file that appears only once it is whole."""
    live = _live()
    try:
        if not _has_tables(live):
            raise CommandError(f"There is no database at {live} yet.")
    except sqlite3.Error as error:
        raise CommandError(f"Cannot read {live}: {error}.") from None
    if target.exists():
        raise CommandError(f"{target} already exists.")
    with closing(sqlite3.connect(live)) as database:
        _copy(database, target)


def restore(source: Path, now: datetime) -> Path | None:
    """Replaces the database with a backup, in one transaction. Returns where the replaced one was kept."""
    live = _live()
    if not source.is_file():
        raise CommandError(f"There is no file at {source}.")
    if live.exists() and source.samefile(live):
        raise CommandError(f"{source} is the site's own database, not a backup.")
    kept = usual_path(now, "before-restore")
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as backup:
        _check(backup, source)
        try:
            damaged = not _is_sound(live)
            if damaged:
                _move_aside(live, kept)
            with closing(sqlite3.connect(live, timeout=30)) as database:
                # The lock is held until the end, so that no answer is stored after the copy and then written over.
                database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
                if not damaged:
                    _copy(database, kept)
                backup.backup(database)
                database.execute("PRAGMA journal_mode=DELETE")  # the backup brings its own mode
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Cannot write {live}: {error}.") from None
    return kept if kept.exists() else None


def from_newer_release(applied: set[tuple[str, str]]) -> bool:
    """Whether a database has had migrations that this release does not know."""
    known = MigrationLoader(None).disk_migrations
    return any(app == "quizzes" and (app, name) not in known for app, name in applied)


def _copy(database: sqlite3.Connection, target: Path) -> None:
    draft = target.with_name(target.name + ".partial")
    try:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        with closing(sqlite3.connect(draft)) as copy:
            database.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            # 1.1.0 stored its replies, with recovery codes in them. VACUUM clears the pages that held any.
            if copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'quizzes_submission'").fetchone():
                copy.executescript("DELETE FROM quizzes_submission; VACUUM")
        draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        if draft.is_file():
            draft.unlink()
        raise CommandError(f"Cannot write {target}: {error}.") from None


def _move_aside(live: Path, target: Path) -> None:
    """A database too damaged to copy is the usual reason to restore, so that one is kept as it is."""
    for suffix in ("-journal", "-wal", "-shm", ""):  # a journal left behind would be replayed into the new file
        if (part := Path(f"{live}{suffix}")).exists() and part.stat().st_size:
            target.parent.mkdir(mode=0o700, exist_ok=True)
            part.replace(f"{target}{suffix}")
    live.touch(mode=0o600)


def _is_sound(live: Path) -> bool:
    try:
        return _has_tables(live) and _ask(live, "PRAGMA quick_check") == ("ok",)
    except sqlite3.OperationalError as error:
        raise CommandError(f"Cannot read {live}: {error}.") from None
    except sqlite3.DatabaseError:
        return False


def _has_tables(live: Path) -> bool:
    if not live.is_file() or not live.stat().st_size:  # to open an empty file would delete the journal beside it
        return False
    return _ask(live, "SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'") is not None


def _ask(live: Path, query: str) -> object:
    with closing(sqlite3.connect(live)) as database:
        return database.execute(query).fetchone()


def _check(backup: sqlite3.Connection, source: Path) -> None:
    try:
        sound = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error as error:
        raise CommandError(f"{source} is damaged, or is not a Dorasite backup: {error}.") from None
    if not sound or ("quizzes", "0001_initial") not in applied:
        raise CommandError(f"{source} is damaged, or is not a Dorasite backup.")
    if from_newer_release(applied):
        raise CommandError(f"{source} was written by a newer release of Dorasite. Upgrade first.")


def _live() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This command is for SQLite. On PostgreSQL use pg_dump and pg_restore: see docs/running.md.")
    return Path(connection.settings_dict["NAME"])
