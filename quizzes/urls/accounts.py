from django.urls import path

from quizzes.views.accounts import accounts, own_data, recovery

urlpatterns = [
    path("settings/", accounts.settings, name="settings"),
    path("accounts/signup/", accounts.sign_up, name="sign-up"),
    path("accounts/login/", accounts.sign_in, name="sign-in"),
    path("accounts/logout/", accounts.sign_out, name="sign-out"),
    path("accounts/guest-answers/", accounts.guest_answers, name="guest-answers"),
    path("accounts/password/", recovery.change_password, name="change-password"),
    path("accounts/email/", accounts.change_email, name="change-email"),
    path("card/<str:code>/", recovery.card, name="card"),
    path("accounts/forgot/", recovery.forgot, name="forgot-password"),
    path("accounts/reset/<int:user_id>/<str:token>/", recovery.reset, name="reset-password"),
    path("accounts/recovery-code/", recovery.own_code, name="recovery-code"),
    path("accounts/data.json", own_data.export, name="download-data"),
    path("accounts/delete/", own_data.delete, name="delete-data"),
]
