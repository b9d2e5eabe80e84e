import secrets
from random import Random
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from quizzes.operations import demo


class Command(BaseCommand):
    help = "Makes a class of simulated learners in place of the last one, and prints its teacher's sign-in."

    def handle(self, *args: Any, **options: Any) -> None:
        password = secrets.token_urlsafe(9)
        teacher, classroom = demo.make(password, timezone.now(), Random(1))
        self.stdout.write(f"A class of simulated learners is at {classroom.get_absolute_url()}")
        self.stdout.write(f"  Username: {teacher.username}\n  Password: {password}")
