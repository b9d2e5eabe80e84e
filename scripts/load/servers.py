"""Starts and stops a site, PostgreSQL and nginx, each on a free loopback port with a folder of its own."""

import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from uuid import uuid4

ROOT = Path(__file__).resolve().parents[2]
_OWN_SETTINGS = ("DORASITE_", "DATABASE_URL", "DJANGO_")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def has_ipv6() -> bool:
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


def find_program(name: str) -> str | None:
    """Debian keeps nginx and PostgreSQL's server programs off an ordinary user's PATH."""
    debian = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([*debian, os.environ.get("PATH", "")]))


@dataclass
class Site:
    """`dorasite serve`, or granian. As a context manager it runs for the block."""

    data: Path
    settings: Mapping[str, str] = field(default_factory=dict)
    granian: bool = False
    port: int = field(default_factory=free_port)
    under: Sequence[str] = ()  # a command that runs the server, such as prlimit
    process: subprocess.Popen[bytes] | None = None

    @property
    def environment(self) -> dict[str, str]:
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_OWN_SETTINGS)}
        return inherited | {"DORASITE_DATA": str(self.data), "PYTHONPATH": str(ROOT), **self.settings}

    @property
    def log(self) -> Path:
        return self.data.parent / f"{self.data.name}-{self.port}.log"

    def manage(self, *arguments: object, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=3600)
        if check and done.returncode:
            raise RuntimeError(done.stderr)
        return done

    def start(self) -> None:
        command = [str(ROOT / "manage.py"), "serve"]
        if self.granian:
            self.manage("migrate")
            command = ["-m", "granian", "--interface", "wsgi", "--workers", "2", "--blocking-threads", "2"]
            command.append("dorasite.wsgi:application")
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.under, sys.executable, *command, "--host", "127.0.0.1", "--port", str(self.port)],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        _wait_for(self.port, self.process, self.log)

    def kill(self) -> None:
        """SIGKILL to every process of the server."""
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    @property
    def pids(self) -> list[int]:
        assert self.process
        main = self.process.pid
        return [main, *map(int, Path(f"/proc/{main}/task/{main}/children").read_text().split())]

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.kill()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()


def _wait_for(port: int, process: subprocess.Popen[bytes], log: Path) -> None:
    """Until a request gets any reply: a port takes connections before its server is ready."""
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
            connection.sendall(b"GET /static/img/icon.svg HTTP/1.0\r\nHost: localhost\r\n\r\n")
            if connection.recv(1):
                return
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


class Postgres:
    """A cluster of its own, which lasts as long as the block."""

    def __init__(self) -> None:
        self.port = free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder = Path(tempfile.mkdtemp(prefix="dorasite-postgres-"))

    def _run(self, program: str, *arguments: str) -> None:
        command = [find_program(program) or program, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL, timeout=120)

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self._folder}"
        self._run("pg_ctl", "start", "--wait", "-D", "cluster", "-l", "log", "-o", options)

    def stop(self) -> None:
        if (self._folder / "cluster" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "-D", "cluster", "-m", "immediate")

    def new_database(self) -> str:
        name = f"dora_{uuid4().hex[:8]}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "dora", name)
        return f"postgres://dora@127.0.0.1:{self.port}/{name}"

    def __enter__(self) -> Self:
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-D", "cluster", "-U", "dora", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)


@contextmanager
def nginx(folder: Path, port: int, *sites: Site) -> Iterator[Path]:
    """Runs docs/nginx.conf in front of sites, with a new certificate for localhost. Yields the certificate."""
    certificate, key, log = folder / "fullchain.pem", folder / "privkey.pem", folder / "nginx.log"
    request = shlex.split("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1")
    names = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*request, *names, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    documented = (ROOT / "docs" / "nginx.conf").read_text()
    for theirs, ours in {
        "listen [::]:443": f"listen [::1]:{port}" if has_ipv6() else "#",
        "listen [::]:80": f"listen [::1]:{free_port()}" if has_ipv6() else "#",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{site.port};" for site in sites),
        "/var/log/nginx": str(folder),
        "/etc/letsencrypt/live/dora.example.org": str(folder),
    }.items():
        documented = documented.replace(theirs, ours)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    head = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{ worker_connections 8192; }}"
    (folder / "nginx.conf").write_text(f"{head} http {{ access_log off; {scratch}\n{documented} }}")
    command = [find_program("nginx") or "nginx", "-e", str(log), "-c", str(folder / "nginx.conf")]
    with subprocess.Popen(command) as process:
        try:
            _wait_for(port, process, log)
            yield certificate
        finally:
            process.kill()


if __name__ == "__main__":  # runs a command with DATABASE_URL set to a PostgreSQL of its own
    with Postgres() as postgres:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.new_database()})
    sys.exit(status)
