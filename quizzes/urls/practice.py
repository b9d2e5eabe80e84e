from django.urls import path

from quizzes.views.practice import daily, final_check, home, practice, progress, rounds, sprints

urlpatterns = [
    path("practice/", practice.practise, name="practice"),
    path("", home.home, name="home"),
    path("practice/round/<int:last>/", rounds.summary, name="round"),
    path("practice/round/<int:last>/retry/<int:number>/", rounds.retry, name="retry"),
    path("practice/review/<int:number>/", rounds.review, name="review"),
    path("practice/prove/<slug:skill>/", practice.prove, name="prove"),
    path("practice/check/", final_check.overview, name="check"),
    path("practice/check/<int:number>/", final_check.take, name="take-check"),
    path("practice/real-table/", practice.real_table, name="real-table"),
    path("daily/", daily.five, name="daily"),
    path("sprint/", sprints.start, name="sprints"),
    path("sprint/<str:token>/", sprints.run, name="sprint"),
    path("progress/", progress.overview, name="progress"),
    path("progress/history/", progress.history, name="history"),
    path("progress/attempts/<int:pk>/", progress.attempt, name="attempt"),
]
