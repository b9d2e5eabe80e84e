"""The site's own settings, with a scratch data folder and none of the operator's environment but DATABASE_URL."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("DORASITE_")]:
    if name not in ("DORASITE_CHROMIUM", "DORASITE_NO_SKIPS"):
        del os.environ[name]
os.environ["DORASITE_DATA"] = tempfile.mkdtemp(prefix="dorasite-test-")
atexit.register(shutil.rmtree, os.environ["DORASITE_DATA"], ignore_errors=True)
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running in the tests' thread

from dorasite.settings import *  # noqa: E402, F403
from dorasite.settings import DATA_DIR, DATABASES, PASSWORD_HASHERS, STORAGES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a live server's threads lock as they would in earnest.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
(DATA_DIR / "static").mkdir()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]  # the first is cheap
