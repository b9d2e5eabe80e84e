"""The application for any WSGI server. Only `dorasite serve` migrates and clears away: see docs/running.md."""

import os

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.wsgi import get_wsgi_application

from . import folder
from .assets import prepare_static

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dorasite.settings")
django.setup(set_prefix=False)
if problem := folder.key_problem():
    raise ImproperlyConfigured(problem)
prepare_static()  # first, because WhiteNoise lists the files as the application is made
application = get_wsgi_application()
