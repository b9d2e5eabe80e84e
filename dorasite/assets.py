"""Builds what the site serves from its sources, into the data folder, whenever those sources change."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from .folder import locked

# django-htmx also ships htmx 4 and extensions that we never load.
_UNUSED = ["htmax*", "htmx-4*", "ext"]


def prepare_static() -> None:
    """Collects hashed, compressed static files."""
    sources = (Path(store.path(name)) for finder in finders.get_finders() for name, store in finder.list(_UNUSED))
    _when_changed(
        Path(settings.STATIC_ROOT),
        sources,
        lambda: call_command("collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0),
    )


def _when_changed(folder: Path, sources: Iterable[Path], build: Callable[[], object]) -> None:
    listing = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sources)
    fingerprint = hashlib.sha256(repr(listing).encode()).hexdigest()
    # The lock makes the workers of one server take turns.
    with locked(folder.with_suffix(".built")) as stamp:
        if stamp.read() != fingerprint or not folder.is_dir():
            stamp.truncate(0)
            folder.mkdir(exist_ok=True)
            build()
            stamp.write(fingerprint)
