from django.urls import path

from quizzes.views import practice, progress, sprints

urlpatterns = [
    path("practice/", practice.practise, name="practice"),
    path("", progress.home, name="home"),
    path("practice/round/<int:last>/", practice.round_summary, name="round"),
    path("practice/round/<int:last>/retry/<int:number>/", practice.retry, name="retry"),
    path("sprint/", sprints.start, name="sprints"),
    path("sprint/<str:token>/", sprints.run, name="sprint"),
    path("progress/", progress.overview, name="progress"),
    path("progress/attempts/<int:pk>/", progress.attempt, name="attempt"),
]
