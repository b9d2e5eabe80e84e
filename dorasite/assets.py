"""Collects the static files into the data folder, hashed and compressed, whenever they have changed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command

from .folder import locked

# django-htmx also ships htmx 4 and extensions that we never load.
_UNUSED = ["htmax*", "htmx-4*", "ext"]


def prepare_static() -> None:
    sources = (Path(store.path(name)) for finder in finders.get_finders() for name, store in finder.list(_UNUSED))
    listing = sorted((str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sources)
    fingerprint = hashlib.sha256(repr(listing).encode()).hexdigest()
    folder = Path(settings.STATIC_ROOT)
    with locked(folder.with_suffix(".built")) as stamp:  # the workers of one server take turns
        if stamp.read() != fingerprint or not folder.is_dir():
            stamp.truncate(0)
            folder.mkdir(exist_ok=True)
            call_command("collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0)
            stamp.write(fingerprint)
