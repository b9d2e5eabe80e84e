"""Reads settings from the environment, strictly: a bad one is named, and never replaced by a default."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}  # for an address that names none


def read_file(name: str) -> None:
    """Adds the NAME=value lines of the file that this setting names. The environment itself comes first."""
    if path := text(name):
        try:
            with Path(path).open(encoding="utf-8-sig") as lines:  # given a path, Env passes over a missing file
                Env.read_env(lines)
        except (OSError, ValueError) as error:
            raise ImproperlyConfigured(f"Cannot read the settings in {path} ({name}): {error}.") from None


def text(name: str, default: str = "") -> str:
    """Not `Env.str`, which would take a secret that starts with $ for the name of another variable."""
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("0", "1", "false", "true"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true")


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(item, strict=False) for item in items(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list addresses or networks: {error}.") from None


def public_url(name: str) -> str:
    value = text(name).rstrip("/").lower()
    if value and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", value):
        raise ImproperlyConfigured(f"{name} must be an address with no path, such as https://dora.example.org.")
    return value


def mail_server(name: str) -> dict[str, Any]:
    """Django's EMAIL_* settings, from `smtp://`, `smtp+tls://` (STARTTLS) or `smtps://` (TLS from the first byte)."""
    if not text(name):
        return {"EMAIL_HOST": ""}  # no host means no mail
    scheme = text(name).partition("://")[0].lower()
    with suppress(ValueError):
        if scheme in _MAIL_PORTS and (config := Env.email_url_config(text(name)))["EMAIL_HOST"]:
            return {
                "EMAIL_HOST": config["EMAIL_HOST"],
                "EMAIL_PORT": config["EMAIL_PORT"] or _MAIL_PORTS[scheme],
                "EMAIL_HOST_USER": config["EMAIL_HOST_USER"],
                "EMAIL_HOST_PASSWORD": config["EMAIL_HOST_PASSWORD"],
                "EMAIL_USE_TLS": scheme == "smtp+tls",
                "EMAIL_USE_SSL": scheme == "smtps",
            }
    raise ImproperlyConfigured(f"{name} must look like smtp+tls://user:password@host:587 (or smtp, or smtps).")


def sqlite(path: Path) -> dict[str, Any]:
    """Each request opens the file anew, so the site recovers by itself once a missing or read-only file is mended."""
    pragmas = [
        # Not WAL: SQLite before 3.51.3 can corrupt it when two connections write and checkpoint at once.
        "PRAGMA journal_mode=DELETE",
        # With these two, a commit survives a power cut. The second is for macOS.
        "PRAGMA synchronous=EXTRA",
        "PRAGMA fullfsync=ON",
    ]
    # IMMEDIATE makes writers queue, where SQLite's default fails them.
    options = {"transaction_mode": "IMMEDIATE", "timeout": 5, "init_command": ";".join(pragmas)}
    return {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}


def postgresql(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    if not find_spec("psycopg_pool"):
        raise ImproperlyConfigured(f"{name} is set, but PostgreSQL's driver is missing. Install the `postgres` extra.")
    pool = {"min_size": 1, "max_size": 9, "timeout": 5, "reconnect_timeout": 5}  # waitress's threads, and upkeep
    options = {"pool": pool, "connect_timeout": 5, "options": "-c lock_timeout=5s"}
    with suppress(ValueError):
        if re.match("(postgres|postgresql|pgsql)://[^/]*/", text(name)):
            config: dict[str, Any] = Env.db_url_config(text(name))
            return config | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | config.get("OPTIONS", {})}
    raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host/name. Unset it for SQLite.")


def data_folder(name: str, checkout: Path | None) -> Path:
    """The folder that is named, else `data/` in a checkout, else the user's usual place for application data."""
    if named := text(name):
        return Path(named).expanduser().resolve()
    if checkout:
        return checkout / "data"
    if base := text("LOCALAPPDATA") or text("XDG_DATA_HOME"):  # on any system; platformdirs heeds only its own
        return Path(base) / "dorasite"
    return user_data_path("dorasite", appauthor=False)
