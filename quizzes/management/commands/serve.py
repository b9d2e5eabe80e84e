"""`dorasite serve`: makes the data folder ready, then serves the site with waitress."""

import errno
import os
import socket
import sys
import tempfile
from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import Error, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from quizzes.operations import backups
from quizzes.visiting.addresses import room_addresses

LARGEST_REQUEST = 64 * 1024 * 1024
_EVERYWHERE = ("0.0.0.0", "::")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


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
            self._migrate()
            if demo:
                call_command("make_demo", stdout=self.stdout)
            connections.close_all()
            from dorasite.wsgi import application

            server = waitress.create_server(
                application,
                sockets=[listener],
                threads=4,
                connection_limit=_connection_limit(),
                asyncore_use_poll=True,
                channel_timeout=60,
                max_request_body_size=LARGEST_REQUEST,
                clear_untrusted_proxy_headers=False,  # dorasite.middleware decides whom to trust
                ident="",
            )
            self._announce(host, listener.getsockname()[1])
            # An answer gives up the interpreter at every query. Beside a long export it would wait 5 ms to get it back.
            sys.setswitchinterval(0.001)
            server.run()

    def _migrate(self) -> None:
        try:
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
        except (Error, backups.BackupError) as error:
            raise CommandError(f"Cannot open the database: {' '.join(str(error).split())}") from None

    def _announce(self, host: str, port: int) -> None:
        def url(address: str) -> str:
            return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"

        if host not in _LOOPBACK:
            settings.ROOM_URLS = [url(each) for each in (room_addresses() if host in _EVERYWHERE else [host])]
            if not settings.PUBLIC_URL:
                settings.ALLOWED_HOSTS = ["*"]  # a room reaches a laptop by any of its names and addresses
        here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        lines = [f"Dorasite is running at {url(here)}/"]
        if settings.PUBLIC_URL:
            lines.append(f"Its public address is {settings.PUBLIC_URL}/")
        elif host in _EVERYWHERE:
            lines += [f"Phones on the same network can open {each}/" for each in settings.ROOM_URLS]
            lines += ["This machine is on no network, so no phone can reach it."] * (not settings.ROOM_URLS)
        self.stdout.write("\n".join([*lines, f"Data is kept in {settings.DATA_DIR}. Press Ctrl+C to stop."]))
        self.stdout.flush()


def _check_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CommandError(
            f"Cannot write to the data folder {settings.DATA_DIR} ({reason}). Choose another with --data."
        ) from None


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None


def _connection_limit() -> int:
    """Every phone keeps connections open, so take as many as the system allows."""
    if os.name == "nt":
        return 500  # select() handles 512 sockets
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = max(soft, 4096 if hard == resource.RLIM_INFINITY else min(4096, hard))
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(files, 4096) * 3 // 4
