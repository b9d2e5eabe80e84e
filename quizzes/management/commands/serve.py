"""`dorasite serve`: makes the data folder ready, then serves the site with waitress, or gunicorn behind a proxy."""

import errno
import os
import socket
import sys
import tempfile
from argparse import ArgumentParser
from typing import Any
from wsgiref.types import WSGIApplication

import waitress
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from dorasite import folder
from quizzes.operations import backups, upkeep
from quizzes.visiting.addresses import room_addresses

_EVERYWHERE = ("0.0.0.0", "::")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_IDLE_SECONDS = 60  # before a connection is closed; longer than docs/nginx.conf keeps one


class Command(BaseCommand):
    help = "Migrates the database and serves the site. --data DIR names the data folder."
    requires_system_checks: list[str] = []  # run in handle(), once the data folder is known to be usable

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole room (default: this machine)")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one (default: 8000)")
        parser.add_argument("--demo", action="store_true", help="adds a class of simulated learners and a teacher")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        _check_data_folder()
        with _listen(host, port) as listener:
            self.check()
            port = listener.getsockname()[1]
            with upkeep.only_migrator():
                self._migrate()
                if upkeep.key_has_changed():
                    self.stderr.write(folder.ANOTHER_KEY)
                if demo:
                    call_command("make_demo", site=settings.PUBLIC_URL or _here(host, port), stdout=self.stdout)
            connections.close_all()
            from dorasite.wsgi import application

            self._announce(host, port)
            if settings.TRUSTED_PROXIES and sys.platform != "win32":
                _run_gunicorn(application, listener)
            else:
                _run_waitress(application, listener)

    def _migrate(self) -> None:
        executor = MigrationExecutor(connection)
        applied = set(executor.loader.applied_migrations)
        if backups.from_newer_release(applied):
            raise CommandError("This database was written by a newer release of Dorasite. Upgrade to open it.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if applied and connection.vendor == "sqlite":
            backups.back_up(copy := backups.usual_path(timezone.now(), "before-upgrade"))
            self.stdout.write(f"Backed up the database to {copy} before upgrading it.")
        call_command("migrate", interactive=False, verbosity=0)

    def _announce(self, host: str, port: int) -> None:
        if host not in _LOOPBACK:
            addresses = room_addresses() if host in _EVERYWHERE else [host]
            settings.ROOM_URLS = [_url(address, port) for address in addresses]
            if not settings.PUBLIC_URL:
                settings.ALLOWED_HOSTS = ["*"]  # a room reaches a laptop by any of its names and addresses
        lines = [f"Dorasite is running at {_here(host, port)}/"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        elif host in _EVERYWHERE:
            phones = [f"Phones on the same network can open {room_url}/" for room_url in settings.ROOM_URLS]
            lines += phones or ["This machine is on no network, so no phone can reach it."]
        self.stdout.write("\n".join([*lines, f"Data is kept in {settings.DATA_DIR}. Press Ctrl+C to stop."]))
        self.stdout.flush()


def _run_waitress(application: WSGIApplication, listener: socket.socket) -> None:
    """One process, which needs no proxy: a slow phone holds none of its threads."""
    upkeep.keep_clearing()
    waitress.serve(
        application,
        sockets=[listener],
        threads=8,
        asyncore_use_poll=True,
        connection_limit=_connection_limit(),
        channel_timeout=_IDLE_SECONDS,
        clear_untrusted_proxy_headers=False,  # dorasite.middleware decides whom to trust
        ident="",
    )


def _connection_limit() -> int:
    """Every phone keeps connections open, and macOS allows a process only 256 files until it asks for more."""
    if sys.platform == "win32":
        return 500  # select() handles 512 sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = 4096 if hard == resource.RLIM_INFINITY else min(4096, hard)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, files), hard))
    return files * 3 // 4


def _run_gunicorn(application: WSGIApplication, listener: socket.socket) -> None:
    """A worker for each core. gunicorn replaces any that dies."""
    from gunicorn.app.base import BaseApplication  # it cannot be imported on Windows

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1,
        "threads": 4,
        "keepalive": _IDLE_SECONDS,
        "limit_request_line": 8190,  # as long an address as nginx passes on
        "forwarded_allow_ips": "",  # dorasite.middleware decides whom to trust
        "control_socket_disable": True,
        "loglevel": "warning",
        "post_worker_init": lambda worker: upkeep.keep_clearing(),
    }

    class Gunicorn(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> WSGIApplication:
            return application

    if connection.vendor == "postgresql":  # the workers must not inherit its connections
        connection.close_pool()  # type: ignore[attr-defined]
    Gunicorn().run()


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _here(host: str, port: int) -> str:
    """Where a browser on this machine reaches the server."""
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)


def _check_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR} ({reason}). Choose another with --data."
        ) from None
    if problem := folder.key_problem():
        raise CommandError(problem)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
