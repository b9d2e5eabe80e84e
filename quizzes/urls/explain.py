from django.urls import path

from quizzes.views import explain

urlpatterns = [
    path("explain/", explain.explain, name="explain"),
    path("explain.json", explain.explain_json, name="explain-json"),
]
