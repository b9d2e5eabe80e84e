"""Homework, tests and live rounds become assignments, and what `Attempt.series` packed in a string becomes columns."""

import secrets
from collections import defaultdict

from django.db import migrations, models
from django.db.models import F
from django.utils.crypto import salted_hmac

CHECK = 20  # puzzles in a final check


def store_hands(apps, assignment, hands):
    AssignedHand = apps.get_model("quizzes", "AssignedHand")
    AssignedHand.objects.bulk_create(
        AssignedHand(assignment=assignment, number=number, shown=hand["shown"], note=hand["note"])
        for number, hand in enumerate(hands, 1)
    )


def move_homework(apps):
    Participation = apps.get_model("quizzes", "Participation")
    for assignment in apps.get_model("quizzes", "Assignment").objects.all():
        store_hands(apps, assignment, assignment.old_hands)
    for old in apps.get_model("quizzes", "ChosenLearner").objects.all():
        Participation.objects.create(assignment_id=old.homework_id, learner_id=old.learner_id, chosen=True)
    for old in apps.get_model("quizzes", "Sitting").objects.all():
        Participation.objects.update_or_create(
            assignment_id=old.homework_id, learner_id=old.learner_id, defaults={"started": old.started}
        )


def move_rounds(apps):
    Participation, Learner = (apps.get_model("quizzes", name) for name in ("Participation", "Learner"))
    for live in apps.get_model("quizzes", "LiveRound").objects.order_by("pk"):
        ended = live.phase == "ended"
        live.assignment = apps.get_model("quizzes", "Assignment").objects.create(
            classroom_id=live.classroom_id,
            kind="live",
            key=secrets.token_hex(16),
            created=live.created,
            due=live.created,
            closed=live.stepped if ended else None,
            number=live.asked if ended else 0,
            title=live.source["name"],
            skills=live.source["skills"],
            mistakes=live.source["mistakes"],
            rules=live.rules,
            view=live.view,
        )
        live.set_hands = live.source["hands"]
        live.save()
        store_hands(apps, live.assignment, live.hands)
        Participation.objects.bulk_create(
            Participation(assignment=live.assignment, learner_id=learner, started=live.created)
            for learner in Learner.objects.filter(pk__in=live.present).values_list("pk", flat=True)
        )


def number_questions(answers, assignment, series):
    """An answer's key was made from its question's number, which a clock that stepped back cannot upset."""
    rows = list(answers.order_by("pk").values_list("pk", "learner__user", "key"))
    by_user, by_number = defaultdict(list), defaultdict(list)
    for pk, user, key in rows:
        by_user[user].append((pk, key))
    for user, own in by_user.items():
        names = (f"{assignment.kind}:{series}:user:{user}:{index}" for index in range(len(own)))
        keys = [
            salted_hmac("quizzes.ticket", name, secret="key", algorithm="sha256").hexdigest()[:32] for name in names
        ]
        if {key for _, key in own} == set(keys):
            own.sort(key=lambda row: keys.index(row[1]))
        for number, (pk, _) in enumerate(own, 1):
            by_number[number].append(pk)
    for number, ids in by_number.items():
        answers.model.objects.filter(pk__in=ids).update(assignment=assignment, question=number)
    if assignment.kind == "homework":
        answers.filter(at__gt=assignment.due).update(late=True)


def unpack_series(apps):
    """It was COURSE-START for a sprint, and otherwise CLASS-HOMEWORK, CLASS-live-ROUND-HAND or CLASS-merged."""
    attempts = apps.get_model("quizzes", "Attempt").objects.exclude(series="")
    classes = set(apps.get_model("quizzes", "Classroom").objects.values_list("pk", flat=True))
    homework = apps.get_model("quizzes", "Assignment").objects.exclude(kind="live").in_bulk()
    rounds = dict(apps.get_model("quizzes", "LiveRound").objects.values_list("pk", "assignment"))
    for mode, series in list(attempts.values_list("mode", "series").distinct()):
        answers, (first, second, *rest) = attempts.filter(mode=mode, series=series), series.split("-")
        if mode == "sprint":
            answers.update(sprint=first, run=second)
        elif int(first) in classes:
            answers.update(classroom=int(first))
            if second == "live":
                answers.update(assignment=rounds.get(int(rest[0])), question=int(rest[1]))
            elif second != "merged" and int(second) in homework:
                number_questions(answers, homework[int(second)], series)


def name_checks(apps):
    """A learner's checks were counted off in twenties, so each keeps the answers and the result that it had."""
    Attempt = apps.get_model("quizzes", "Attempt")
    learners = apps.get_model("quizzes", "Learner").objects
    for pk in list(learners.values_list("pk", flat=True)):
        stats = learners.values_list("stored_stats", flat=True).get(pk=pk)
        if "check" not in stats:
            continue
        verdicts, answered = stats.pop("check"), stats.pop("check_answers")
        answers = list(Attempt.objects.filter(learner=pk, mode="check").order_by("pk").only("pk")) if answered else []
        runs = [secrets.token_hex(16) for _ in range(len(answers) // CHECK + 1)]
        for index, answer in enumerate(answers):
            answer.run, answer.question = runs[index // CHECK], index % CHECK + 1
        Attempt.objects.bulk_update(answers, ["run", "question"], batch_size=200)
        stats |= {"checks": answered // CHECK, "open_checks": {runs[-1]: verdicts} if answered % CHECK else {}}
        learners.filter(pk=pk).update(stored_stats=stats)


def move_data(apps, schema_editor):
    move_homework(apps)
    move_rounds(apps)
    unpack_series(apps)
    name_checks(apps)
    apps.get_model("quizzes", "Attempt").objects.update(replay_order=F("pk"))
    schema_editor.connection.check_constraints()  # PostgreSQL alters no table while a check is pending


def key_to(model, on_delete=models.CASCADE, **options):
    return models.ForeignKey(f"quizzes.{model}", on_delete, **options)


def id_field():
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


OPTIONAL = {"null": True, "blank": True}
IN_AN_ASSIGNMENT = models.Q(assignment__isnull=False)


class Migration(migrations.Migration):
    dependencies = [("quizzes", "0009_whole_estimates")]

    operations = [
        migrations.RenameModel("Homework", "Assignment"),
        migrations.AlterModelOptions("assignment", {}),
        migrations.RenameField("assignment", "released", "closed"),
        migrations.RenameField("assignment", "hands", "old_hands"),
        migrations.AlterField("assignment", "classroom", key_to("classroom", related_name="assignments")),
        migrations.AlterField(
            "assignment",
            "kind",
            models.CharField(
                max_length=10,
                default="homework",
                choices=[("homework", "Homework"), ("test", "Test"), ("live", "Live"), ("paper", "Paper")],
            ),
        ),
        migrations.CreateModel(
            "AssignedHand",
            [
                id_field(),
                ("assignment", key_to("assignment", related_name="hands", db_index=False)),
                ("number", models.PositiveSmallIntegerField()),
                ("shown", models.JSONField()),
                ("note", models.TextField(blank=True)),
            ],
            options={
                "ordering": ["number"],
                "constraints": [models.UniqueConstraint(fields=["assignment", "number"], name="one_hand_a_number")],
            },
        ),
        migrations.CreateModel(
            "Participation",
            [
                id_field(),
                ("assignment", key_to("assignment", related_name="participations", db_index=False)),
                ("learner", key_to("learner", related_name="participations")),
                ("chosen", models.BooleanField(default=False)),
                ("started", models.DateTimeField(**OPTIONAL)),
                ("timed_out", models.BooleanField(default=False)),
                ("excused", models.BooleanField(default=False)),
                ("extra_minutes", models.PositiveSmallIntegerField(default=0)),
                ("due", models.DateTimeField(**OPTIONAL)),
                ("reopened", models.BooleanField(default=False)),
                ("right_on_paper", models.PositiveSmallIntegerField(**OPTIONAL)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=["assignment", "learner"], name="takes_part_once")]
            },
        ),
        migrations.CreateModel(
            "FormerMember",
            [
                id_field(),
                ("classroom", key_to("classroom", related_name="former_members")),
                ("learner", key_to("learner", related_name="+")),
                ("joined", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            "liveround",
            "assignment",
            models.OneToOneField("quizzes.assignment", models.CASCADE, related_name="live_round", null=True),
        ),
        migrations.AddField("liveround", "set_hands", models.JSONField(default=list, blank=True)),
        migrations.AddField("learner", "last_order", models.BigIntegerField(default=0)),
        migrations.AddField("attempt", "replay_order", models.BigIntegerField(default=0)),
        migrations.AddField(
            "attempt", "classroom", key_to("classroom", models.SET_NULL, related_name="+", db_index=False, **OPTIONAL)
        ),
        migrations.AddField(
            "attempt",
            "assignment",
            key_to("assignment", models.SET_NULL, related_name="attempts", db_index=False, **OPTIONAL),
        ),
        migrations.AddField("attempt", "question", models.PositiveSmallIntegerField(**OPTIONAL)),
        migrations.AddField("attempt", "late", models.BooleanField(default=False)),
        migrations.AddField("attempt", "run", models.CharField(max_length=32, blank=True, default="")),
        migrations.AddField("attempt", "sprint", models.CharField(max_length=10, blank=True, default="")),
        migrations.RunPython(move_data),
        migrations.DeleteModel("ChosenLearner"),
        migrations.DeleteModel("Sitting"),
        migrations.RemoveField("assignment", "old_hands"),
        migrations.RemoveConstraint("liveround", "one_running_round"),
        *(
            migrations.RemoveField("liveround", name)
            for name in ("classroom", "source", "rules", "view", "created", "hands", "present")
        ),
        migrations.AlterField(
            "liveround",
            "assignment",
            models.OneToOneField("quizzes.assignment", models.CASCADE, related_name="live_round"),
        ),
        migrations.AddConstraint(
            "assignment",
            models.UniqueConstraint(
                fields=["classroom"], condition=models.Q(kind="live", closed=None), name="one_running_round"
            ),
        ),
        migrations.RemoveConstraint("savedhand", "in_a_set_once"),
        migrations.RemoveField("savedhand", "fingerprint"),
        migrations.RemoveIndex("attempt", "attempts_of_a_series"),
        migrations.RemoveField("attempt", "series"),
        migrations.AddIndex(
            "attempt",
            models.Index(fields=["classroom"], condition=models.Q(classroom__isnull=False), name="attempts_of_a_class"),
        ),
        migrations.AddIndex(
            "attempt",
            models.Index(
                fields=["assignment", "learner", "question", "right", "late"],
                condition=IN_AN_ASSIGNMENT,
                name="attempts_for_marks",
            ),
        ),
        migrations.AddConstraint(
            "attempt",
            models.UniqueConstraint(
                fields=["assignment", "question", "learner"], condition=IN_AN_ASSIGNMENT, name="one_answer_a_question"
            ),
        ),
    ]
