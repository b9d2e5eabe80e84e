from django.contrib import admin
from django.urls import include, path

from quizzes.views.accounts.accounts import admin_sign_in
from quizzes.views.errors import too_large

urlpatterns = [
    path("admin/login/", admin_sign_in),
    path("admin/", admin.site.urls),
    path("too-large/", too_large),
    path("", include("quizzes.urls")),
]

handler400 = "quizzes.views.errors.bad_request"
handler403 = "quizzes.views.errors.forbidden"
handler404 = "quizzes.views.errors.not_found"
handler500 = "quizzes.views.errors.server_error"
