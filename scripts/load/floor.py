"""The floor: the settings for floor_view.py, which does the least that Django can for an answer."""

from dorasite.settings import *  # noqa: F403

ROOT_URLCONF = "scripts.load.floor_view"
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
SILENCED_SYSTEM_CHECKS = ["admin.E409"]  # the admin wants the messages middleware
