"""Reads settings from the environment, strictly: a bad one is named, and never replaced by a default."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from django.core.exceptions import ImproperlyConfigured
from environ import Env
from platformdirs import user_data_path

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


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
    return value in Env.BOOLEAN_TRUE_STRINGS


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
    """Django's EMAIL_* settings from `smtp://`, `smtp+tls://` (STARTTLS) or `smtps://user:password@host:port`."""
    with suppress(ValueError):
        url = urlparse(text(name, "smtp://"))
        if url.scheme in _MAIL_PORTS and (url.hostname or not text(name)):
            config = {key: value or "" for key, value in Env.email_url_config(url).items()}
            # Env reads smtps as STARTTLS. Here it has its usual meaning, TLS from the first byte.
            security = {"EMAIL_USE_TLS": url.scheme == "smtp+tls", "EMAIL_USE_SSL": url.scheme == "smtps"}
            return config | security | {"EMAIL_PORT": url.port or _MAIL_PORTS[url.scheme]}
    raise ImproperlyConfigured(f"{name} must look like smtp+tls://user:password@host:587 (or smtp, or smtps).")


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "dorasite.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        # IMMEDIATE makes writers queue, where SQLite's default fails them. FULL makes a commit survive a power cut,
        # and on macOS that takes fullfsync too. The cache holds the rows of the largest class, whose page asks often.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": (
                "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-8000"
            ),
        },
    }


def postgresql(name: str) -> dict[str, Any] | None:
    if not text(name):
        return None
    if not find_spec("psycopg_pool"):
        raise ImproperlyConfigured(f"{name} is set, but PostgreSQL's driver is missing. Install the `postgres` extra.")
    config: dict[str, Any] = {}
    with suppress(ValueError):
        url = urlparse(text(name))
        if url.scheme in ("postgres", "postgresql", "pgsql"):
            config = Env.db_url_config(url._replace(path=url.path.replace("+", "%2B") or "/"))  # + is not a space
    if not config:
        raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host/name. Unset it for SQLite.")
    own = {key: {"true": True, "false": False}.get(value, value) for key, value in config.get("OPTIONS", {}).items()}
    if schema := own.pop("currentSchema", None):
        own["options"] = f"-c search_path={schema}"
    pool = {"min_size": 1, "max_size": 12, "timeout": 5, "reconnect_timeout": 5}  # one for each of `serve`'s threads
    options = {"pool": pool, "connect_timeout": 5, "options": "-c lock_timeout=5s", **own}
    return config | {"HOST": unquote(config["HOST"]), "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def data_folder(name: str, checkout: Path | None) -> Path:
    """The folder that is named, else `data/` in a checkout, else the user's usual place for application data."""
    if named := text(name):
        return Path(named).expanduser().resolve()
    if checkout:
        return checkout / "data"
    if base := text("LOCALAPPDATA") or text("XDG_DATA_HOME"):  # on any system; platformdirs heeds only its own
        return Path(base) / "dorasite"
    return user_data_path("dorasite", appauthor=False)
