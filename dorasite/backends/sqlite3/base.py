"""Django's SQLite backend, for connections that stay open for weeks while things happen to their files."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

GONE = "its file was moved, deleted or replaced. Stop the site, put the file back or restore a backup, and start again"
_first_opened: dict[str, int | None] = {}  # each database's inode when this process first opened it


class DatabaseWrapper(base.DatabaseWrapper):
    """SQLite goes on writing to a file that was deleted, and never notices that a read-only one became writable."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        path = self._path
        if path in _first_opened and _first_opened[path] != _inode(path):
            raise OperationalError(GONE)
        _keep_private(path)
        if not all(os.access(part, os.W_OK) for part in _parts(path)):
            self.close_at = 0  # when this request ends, so that the next one tries again
        connection = super().get_new_connection(conn_params)
        _first_opened.setdefault(path, _inode(path))
        connection.execute("PRAGMA schema_version")  # a first read opens the write-ahead log
        self._log = _inode(f"{path}-wal")
        return connection

    def is_usable(self) -> bool:
        """Django asks at each request's first query, and connects afresh if not."""
        path = self._path
        if self._log != _inode(f"{path}-wal"):
            _first_opened[path] = None  # the other threads' connections still share the old log's index
        if _first_opened[path] == _inode(path):
            return True
        with suppress(sqlite3.Error):  # so that the file, wherever it now is, has every answer
            self.connection.execute("PRAGMA wal_checkpoint")
        return False

    @property
    def _path(self) -> str:
        return str(self.settings_dict["NAME"])


def _inode(path: str) -> int:
    try:
        return os.stat(path).st_ino  # noqa: PTH116 - twice in every request, and a Path costs more than the call
    except OSError:
        return 0


def _parts(path: str) -> list[Path]:
    return [part for suffix in ("", "-wal", "-shm") if (part := Path(path + suffix)).exists()]


def _keep_private(path: str) -> None:
    """For its owner alone. The side files follow the database, or those made while it was read-only would stay so."""
    with suppress(OSError):  # SQLite says what is wrong
        if not Path(path).exists():
            Path(path).touch(mode=0o600)
        mode = Path(path).stat().st_mode & 0o700
        for part in _parts(path):
            part.chmod(mode)
