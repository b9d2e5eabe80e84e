from django.urls import include, path

from quizzes.views.live import hosting, phones, projector

_of_a_class = [
    path("live/", hosting.listing, name="live-list"),
    path("live/new/", hosting.new, name="live-new"),
    path("live/<int:round_id>/", projector.of_class, name="live-projector"),
    path("live/<int:round_id>/report/", hosting.report, name="live-report"),
]

urlpatterns = [
    path("live/", phones.phone, name="live"),
    path("live/practise/<int:attempt_id>/", phones.practise, name="live-practise"),
    path("quiz/new/", hosting.new_quiz, name="new-quiz"),
    path("quiz/<int:round_id>/", projector.of_quiz, name="quiz"),
    path("classes/<int:class_id>/", include(_of_a_class)),
]
