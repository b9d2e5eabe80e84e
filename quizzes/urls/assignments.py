from django.urls import include, path

from quizzes.views.assignments import doing_homework, hand_sets, homework, homework_reports

_of_a_class = [
    path("attempts/<int:attempt_id>/save/", hand_sets.save_attempt, name="save-attempt"),
    path("homework/", homework_reports.listing, name="homework-list"),
    path("homework/new/", homework.new, name="new-homework"),
    path("homework/<int:homework_id>/", homework_reports.report, name="homework-report"),
    path("homework/plan/", homework.set_plan, name="homework-plan"),
    path("homework/<int:homework_id>/preview/", homework.preview, name="homework-preview"),
    path("homework/<int:homework_id>/edit/", homework.edit, name="homework-edit"),
    path("homework/<int:homework_id>/again/", homework.again, name="homework-again"),
    path("homework/<int:homework_id>/release/", homework_reports.release, name="homework-release"),
    path("homework/<int:homework_id>/scores.csv", homework_reports.export, name="homework-csv"),
    path("homework/<int:homework_id>/learners/<int:member_id>/", homework_reports.answers, name="homework-answers"),
]

urlpatterns = [
    path("homework/<int:homework_id>/", doing_homework.do, name="do-homework"),
    path("sets/", hand_sets.listing, name="sets"),
    path("sets/save/", hand_sets.save_table, name="save-hand"),
    path("sets/<int:set_id>/", hand_sets.detail, name="set"),
    path("sets/<int:set_id>/hands/<int:hand_id>/", hand_sets.change_hand, name="change-hand"),
    path("classes/<int:class_id>/", include(_of_a_class)),
]
