"""Looks after the data folder: its secret key, who may read its database, and the locks on its files."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

log = logging.getLogger(__name__)

DATABASE = "dorasite.sqlite3"
KEY = "secret-key"
WITHOUT_THE_OLD_KEY = (
    "Everyone is signed out, and the cards and recovery codes already given out do not work. "
    f"To mend that, put the old {KEY} or DORASITE_SECRET_KEY back and restart."
)
ANOTHER_KEY = f"This database was last used with another secret key. {WITHOUT_THE_OLD_KEY}"


def make(folder: Path) -> None:
    """If it can be made. Some commands need no folder, and those that do say what is wrong with it."""
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[IO[str]]:
    """Waits until no other process holds this file, which is made if need be, and opens it at its start."""
    with open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        locks.lock(file, locks.LOCK_EX)
        file.seek(0)
        yield file


@receiver(connection_created)
def keep_database_private(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """SQLite makes a file that anybody can read. Its journal takes the database's permissions."""
    if connection.vendor == "sqlite":
        path = Path(connection.settings_dict["NAME"])
        with suppress(OSError):  # it belongs to another user
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def secret_key(folder: Path) -> str:
    """The key in the folder, made on first use. Empty if it can be neither read nor made."""
    path = folder / KEY
    try:
        return (path.exists() and path.read_text().strip()) or _new_key(path)
    except (OSError, UnicodeError):
        return ""


def key_problem() -> str:
    """Why the site cannot start, if it has no key."""
    try:
        settings.SECRET_KEY  # noqa: B018 - Django refuses to hand out an empty one
    except ImproperlyConfigured:
        return f"Cannot read the secret key in {settings.DATA_DIR / KEY}. Check its owner, or put a copy back."
    return ""


def _new_key(path: Path) -> str:
    used_before = path.with_name("static").exists() or _is_sqlite(path.with_name(DATABASE))
    with locked(path) as file:
        if key := file.read().strip():  # made by a server that started at the same moment
            return key
        file.write(key := secrets.token_urlsafe(50))
        file.flush()
        os.fsync(file.fileno())
        path.chmod(0o600)
    if used_before:
        log.warning("%s was missing or empty, so a new secret key was made. %s", path, WITHOUT_THE_OLD_KEY)
    return key


def _is_sqlite(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(6) == b"SQLite"
    return False
