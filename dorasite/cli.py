"""The `dorasite` command: Django's management commands, with `--data DIR` and `--env-file FILE` added to each."""

import argparse
import os
import re
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DataError, Error, IntegrityError


def main() -> None:
    parser = argparse.ArgumentParser(prog="dorasite", add_help=False, allow_abbrev=False)
    parser.add_argument("--data")
    parser.add_argument("--env-file")
    ours, rest = parser.parse_known_args()
    if ours.data:
        os.environ["DORASITE_DATA"] = ours.data
    if ours.env_file:
        os.environ["DORASITE_ENV_FILE"] = ours.env_file
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dorasite.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - loads the settings, so that a bad one is reported in one line
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    try:
        execute_from_command_line([sys.argv[0], *rest])
    except Error as error:
        if "--traceback" in rest or isinstance(error, DataError | IntegrityError):  # the database itself is sound
            raise
        cause = " ".join(str(error).split())
        unmigrated = re.search("no such table|relation .* does not exist", cause)
        advice = " Run `migrate` first, or check --data." if unmigrated else ""
        sys.exit(f"Cannot use the database {settings.DATABASES['default']['NAME']}: {cause}.{advice}")
