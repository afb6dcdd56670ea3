import uuid
from functools import cached_property

from django.db import models

from hermes_resume.engine.values.model import ModelCall
from pool.models import Candidate, Revision, Versioned


class Sweep(Versioned):
    """One round of measuring and proposing."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="sweeps")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)
    # Null while it runs, and for one that was cut short.
    finished_at = models.DateTimeField(null=True)
    # The fields of `feedback.sweep.metrics.Metrics`.
    metrics = models.JSONField(default=dict)
    # Sentences: the feedback that repeats, and the proposers that failed.
    repeats = models.JSONField(default=list)
    problems = models.JSONField(default=list)
    proposals = models.ManyToManyField("feedback.Proposal", related_name="sweeps")

    class Meta:
        indexes = [models.Index(fields=["candidate", "-started_at"])]


class SweepCall(Versioned):
    """A question that a proposer put to the model, and what it cost."""

    sweep = models.ForeignKey(Sweep, models.CASCADE, related_name="calls")
    proposer = models.CharField(max_length=40)
    question = models.CharField(max_length=64, db_index=True)
    value_json = models.TextField()
    tokens = models.PositiveBigIntegerField()
    cost = models.FloatField(null=True)

    @cached_property
    def value(self) -> ModelCall:
        return ModelCall.model_validate_json(self.value_json)


class OperatorQuestion(Versioned):
    """What a proposer asks instead of writing a fact."""

    class Status(models.TextChoices):
        OPEN = "open"
        DISMISSED = "dismissed"
        # A later sweep found no more cause to ask it.
        SETTLED = "settled"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="questions")
    sweep = models.ForeignKey(Sweep, models.CASCADE, related_name="questions")
    proposer = models.CharField(max_length=40)
    topic = models.TextField()
    text = models.TextField()
    # The part of the set-up that answers it: "evidence" or "profile".
    answered_in = models.CharField(max_length=10)
    # The ids of the scenarios and remarks behind it.
    evidence = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    dismissed_by = models.CharField(max_length=150, blank=True)

    class Meta:
        indexes = [models.Index(fields=["candidate", "status", "created_at"])]
