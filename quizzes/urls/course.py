from django.urls import path

from quizzes.views import course

urlpatterns = [
    path("learn/", course.contents, name="learn"),
    path("learn/sheet/", course.reference_page, {"page": "sheet"}, name="sheet"),
    path("learn/glossary/", course.reference_page, {"page": "glossary"}, name="glossary"),
    path("learn/rule-sets/", course.reference_page, {"page": "rule-sets"}, name="rule-sets"),
    path("learn/most-dora/", course.most_dora, name="most-dora"),
    path("learn/real-table/", course.table_tour, name="table-tour"),
    path("learn/<slug:skill>/", course.lesson, name="lesson"),
    path("learn/<slug:skill>/slides/", course.slides, name="slides"),
]
