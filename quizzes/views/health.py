"""Whether the site can take an answer right now."""

import logging

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from quizzes.operations import upkeep

log = logging.getLogger(__name__)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        upkeep.probe_database()
    except Error as error:
        log.error("The database is unavailable: %s", error)
        return HttpResponse(f"database {upkeep.diagnose(error)}\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
