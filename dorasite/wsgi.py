"""The application for any WSGI server."""

import os

import django
from django.core.handlers.wsgi import WSGIHandler

from .assets import prepare_static, prepare_translations

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dorasite.settings")
django.setup(set_prefix=False)
prepare_static()
prepare_translations()
application = WSGIHandler()

from quizzes.operations.upkeep import keep_clearing  # noqa: E402 - models can be imported only after setup()

keep_clearing()
