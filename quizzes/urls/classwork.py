from django.urls import include, path

from quizzes.views import hand_sets, homework

_of_a_class = [
    path("attempts/<int:attempt_id>/save/", hand_sets.save_attempt, name="save-attempt"),
    path("homework/", homework.listing, name="homework-list"),
    path("homework/new/", homework.new, name="new-homework"),
    path("homework/<int:homework_id>/", homework.report, name="homework-report"),
    path("homework/<int:homework_id>/scores.csv", homework.export, name="homework-csv"),
    path("homework/<int:homework_id>/learners/<int:member_id>/", homework.answers, name="homework-answers"),
]

urlpatterns = [
    path("homework/<int:homework_id>/", homework.do, name="do-homework"),
    path("sets/", hand_sets.listing, name="sets"),
    path("sets/save/", hand_sets.save_table, name="save-hand"),
    path("sets/<int:set_id>/", hand_sets.detail, name="set"),
    path("sets/<int:set_id>/hands/<int:hand_id>/", hand_sets.change_hand, name="change-hand"),
    path("classes/<int:class_id>/", include(_of_a_class)),
]
