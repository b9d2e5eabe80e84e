import secrets
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import timezone

from quizzes.operations import demo


class Command(BaseCommand):
    help = "Makes a class of simulated learners, unless there is one, and prints its teacher's sign-in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--site", default="", help="the address to print the class's under (default: DORASITE_URL)")

    def handle(self, *args: Any, site: str, **options: Any) -> None:
        password = secrets.token_urlsafe(9)
        teacher, classroom = demo.make(password, timezone.now(), Random(1))
        site = site or settings.PUBLIC_URL or "http://127.0.0.1:8000"  # where `serve` listens unless told otherwise
        self.stdout.write(f"A class of simulated learners is at {site}{classroom.get_absolute_url()}")
        self.stdout.write(f"  Username: {teacher.username}\n  Password: {password}")
