from django.urls import include, path

from quizzes.views.reports import gradebook, growth, reports

_of_a_class = [
    path("", reports.overview, name="class"),
    path("mistakes/", reports.mistakes, name="class-mistakes"),
    path("gradebook/", gradebook.page, name="gradebook"),
    path("gradebook.csv", gradebook.as_file, name="gradebook-csv"),
    path("gradebook.xlsx", gradebook.as_file, {"workbook": True}, name="gradebook-xlsx"),
    path("growth/", growth.page, name="growth"),
    path("growth.csv", growth.as_csv, name="growth-csv"),
    path("grid.csv", reports.export, {"name": "grid"}, name="grid-csv"),
    path("attempts.csv", reports.export, {"name": "attempts"}, name="attempts-csv"),
    path("attempts/<int:attempt_id>/", reports.attempt, name="class-attempt"),
    path("attempts/<int:attempt_id>/large/", reports.projected, name="project-attempt"),
    path("learners/<int:member_id>/", reports.learner, name="class-learner"),
]

urlpatterns = [
    path("classes/<int:class_id>/", include(_of_a_class)),
]
