"""A phone that waits for a teacher to let it in."""

from django.db import models

from quizzes.rosters import MAX_NAME_LENGTH

from .accounts import User
from .classes import Classroom


class SignInRequest(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="+")
    phone = models.CharField(max_length=64, unique=True)  # `Visitor.guest`: no other browser can use the answer
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # as it was typed
    word = models.CharField(max_length=20, blank=True)  # on the phone and before the teacher; none for a new learner
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")  # the account that it may enter
    refused = models.BooleanField(default=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"sign-in request {self.pk}"
