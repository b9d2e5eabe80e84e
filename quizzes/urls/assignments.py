from django.urls import URLPattern, URLResolver, include, path

from quizzes.views.assignments import answering, hand_sets, results, schedule, setting, worksheets

_of_an_assignment = [
    path("", results.report, name="assignment"),
    path("preview/", setting.preview, name="assignment-preview"),
    path("edit/", setting.edit, name="assignment-edit"),
    path("again/", setting.again, name="assignment-again"),
    path("release/", results.release, name="assignment-release"),
    path("marks/", worksheets.marks, name="assignment-marks"),
    path("scores.csv", results.export, name="assignment-csv"),
    path("learners/<int:member_id>/", results.learner, name="assignment-learner"),
]
_of_a_class: list[URLPattern | URLResolver] = [
    path("attempts/<int:attempt_id>/save/", hand_sets.save_attempt, name="save-attempt"),
    path("homework/", results.listing, name="assignments"),
    path("homework/new/", setting.new, name="new-assignment"),
    path("homework/plan/", schedule.plan, name="assignment-plan"),
    path("copy/", schedule.copy_class, name="copy-class"),
    path("homework/<int:assignment_id>/", include(_of_an_assignment)),
    path("worksheet/", worksheets.worksheet, name="worksheet"),
    path("worksheet/marks/", worksheets.new_marks, name="worksheet-marks"),
]

urlpatterns = [
    path("homework/<int:assignment_id>/", answering.do, name="do-assignment"),
    path("sets/", hand_sets.listing, name="sets"),
    path("sets/save/", hand_sets.save_table, name="save-hand"),
    path("sets/<int:set_id>/", hand_sets.detail, name="set"),
    path("sets/<int:set_id>/hands/<int:hand_id>/", hand_sets.change_hand, name="change-hand"),
    path("classes/<int:class_id>/", include(_of_a_class)),
]
