"""The one settings file. All that an operator sets comes from the environment: see docs/running.md."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF

from . import checks, folder  # noqa: F401 - importing the checks registers them
from . import environment as env

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = (_PACKAGE / "templates").is_dir()  # a wheel carries templates/ and static/ inside the package
_ASSETS = _PACKAGE if _INSTALLED else _PACKAGE.parent

env.read_file("DORASITE_ENV_FILE")
DATA_DIR = env.data_folder("DORASITE_DATA", None if _INSTALLED else _PACKAGE.parent)
folder.make(DATA_DIR)
DEBUG = env.switch("DORASITE_DEBUG")
SECRET_KEY = env.text("DORASITE_SECRET_KEY") or folder.secret_key(DATA_DIR)
DATABASES = {"default": env.postgresql("DATABASE_URL") or env.sqlite(DATA_DIR / folder.DATABASE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

PUBLIC_URL = env.public_url("DORASITE_URL")
ROOM_URLS: list[str] = []  # where phones on the same network reach this server; `serve` fills it in
TRUSTED_PROXIES = env.networks("DORASITE_PROXIES")
CLASSES_STAFF_ONLY = env.switch("DORASITE_CLASSES_STAFF_ONLY")
CONTACT = env.text("DORASITE_CONTACT")

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.items("DORASITE_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
_HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS else 0
# Django advises HSTS for subdomains, and preloading. Both would bind a school's other sites to HTTPS.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Browsers ignore this header over plain HTTP on a room's Wi-Fi, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None
CSRF_FAILURE_VIEW = "quizzes.views.errors.stale_form"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

INSTALLED_APPS = [
    "quizzes",
    "django.forms",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "whitenoise.runserver_nostatic",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "dorasite.middleware.trust_proxies",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "dorasite.middleware.readable_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "dorasite.middleware.fresh_pages",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "dorasite.middleware.VisitorMiddleware",
]
ROOT_URLCONF = "dorasite.urls"
WSGI_APPLICATION = "dorasite.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "quizzes.templatetags.dora",
            ],
        },
    }
]
FORM_RENDERER = "quizzes.forms.rendering.Renderer"
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024  # a pasted game record may be 5 MB, and its line ends are sent doubled
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500  # a class list's preview has a tick and a name for each of 1,000 learners
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

AUTH_USER_MODEL = "quizzes.User"
LOGIN_URL = "sign-in"
PASSWORD_HASHERS = ["dorasite.passwords.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "dorasite.passwords.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
]

vars().update(env.mail_server("DORASITE_MAIL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("DORASITE_MAIL_FROM", f"dorasite@{urlsplit(PUBLIC_URL).hostname or 'localhost'}")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("ja", "日本語")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_PACKAGE.parent / "quizzes" / "locale"]  # `makemessages` files the templates' texts here too
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "dorasite.logs.Formatter", "fmt": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "quizzes": {"level": "INFO"},
        "waitress.queue": {"level": "ERROR"},
    },
}
