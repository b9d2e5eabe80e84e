"""The application for any WSGI server."""

import os
from typing import Any

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured, SuspiciousOperation
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest

from . import folder
from .assets import prepare_static


class _Request(WSGIRequest):
    def _set_content_type_params(self, meta: dict[str, Any]) -> None:
        """Django decodes this header before any middleware runs, in whatever encoding the header itself names."""
        try:
            super()._set_content_type_params(meta)  # type: ignore[misc]
        except (LookupError, ValueError, SuspiciousOperation):
            self.content_type, self.content_params = "", {"charset": "unreadable"}


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dorasite.settings")
django.setup(set_prefix=False)
if problem := folder.key_problem():
    raise ImproperlyConfigured(problem)
folder.mark_as_served(settings.DATA_DIR)
prepare_static()
application = WSGIHandler()
application.request_class = _Request

from quizzes.operations.upkeep import keep_clearing  # noqa: E402 - models can be imported only after setup()

keep_clearing()
