from django.urls import include, path

from quizzes.views.assignments import worksheets
from quizzes.views.live import live, live_phones, projected_attempt

_of_a_class = [
    path("live/", live.listing, name="live-list"),
    path("live/new/", live.new, name="live-new"),
    path("live/<int:round_id>/", live.projector, name="live-projector"),
    path("live/<int:round_id>/report/", live.report, name="live-report"),
    path("worksheet/", worksheets.worksheet, name="worksheet"),
    path("attempts/<int:attempt_id>/large/", projected_attempt.show, name="project-attempt"),
]

urlpatterns = [
    path("live/", live_phones.phone, name="live"),
    path("classes/<int:class_id>/", include(_of_a_class)),
]
