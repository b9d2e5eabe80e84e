from django.urls import include, path
from django.views.i18n import set_language

from quizzes.views import health

urlpatterns = [
    path("", include("quizzes.urls.practice")),
    path("", include("quizzes.urls.course")),
    path("", include("quizzes.urls.explain")),
    path("", include("quizzes.urls.games")),
    path("", include("quizzes.urls.accounts")),
    path("", include("quizzes.urls.classes")),
    path("", include("quizzes.urls.assignments")),
    path("", include("quizzes.urls.live")),
    path("", include("quizzes.urls.reports")),
    path("language/", set_language, name="language"),
    path("healthz", health.healthz, name="healthz"),
]
