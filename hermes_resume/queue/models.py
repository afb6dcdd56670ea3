import uuid

from django.db import models

from pool.models import Candidate


class Task(models.Model):
    """Like a run's row, this is the record of what must be done, and its id is its workflow's id."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    # Null while a resume is read for a candidate who doesn't exist yet.
    candidate = models.ForeignKey(Candidate, models.CASCADE, null=True, related_name="tasks")
    # The name that `named_task` gave its function, and the id of what it is about.
    name = models.CharField(max_length=200)
    subject = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["name", "subject"], condition=models.Q(started_at=None), name="a_task_waits_once"
            )
        ]
        indexes = [
            models.Index(
                fields=["candidate", "created_at"], condition=models.Q(finished_at=None), name="unfinished_tasks"
            ),
            models.Index(fields=["subject", "name", "-created_at"]),
        ]


class Schedule(models.Model):
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="schedules")
    name = models.CharField(max_length=200)
    subject = models.CharField(max_length=64)
    every = models.DurationField()
    # Null while it is paused.
    next_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "subject"], name="one_schedule_for_a_task")]
