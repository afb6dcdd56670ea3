import uuid
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models

from hermes_resume.runs.agents.models import PushedResume
from hermes_resume.runs.models import Run
from pool.edits import EDITS, Edit
from pool.models import Candidate, Revision, Versioned

if TYPE_CHECKING:
    from feedback.models.evaluations import Evaluation


class Proposal(Versioned):
    """Typed edits of one kind against a base revision, waiting for a person."""

    class Kind(models.TextChoices):
        TRUTH = "truth"
        REPAIR = "repair"
        TUNING = "tuning"

    class Status(models.TextChoices):
        PENDING = "pending"
        APPROVED = "approved"
        REJECTED = "rejected"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="proposals")
    base = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    edits_json = models.TextField()
    summary = models.TextField()
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    decided_by = models.CharField(max_length=150, blank=True)
    decided_at = models.DateTimeField(null=True)
    decision_reason = models.TextField(blank=True)
    revision = models.OneToOneField(Revision, models.CASCADE, null=True, related_name="proposal")
    # Tuning that was approved without being shown to improve anything.
    unproven = models.BooleanField(default=False)
    # The sweep's proposer or the follow-up check that drafted it. Empty if a person did.
    proposer = models.CharField(max_length=50, blank=True)
    evidence: "models.ManyToManyField[Feedback, models.Model]" = models.ManyToManyField(
        "Feedback", related_name="evidence_for"
    )
    # The ids of the scenarios that it was drafted from.
    prompted_by = models.JSONField(default=list)
    expected = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["candidate", "status", "-created_at"])]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status="approved", revision__isnull=False)
                | (~models.Q(status="approved") & models.Q(revision__isnull=True)),
                name="approved_means_a_revision",
            )
        ]

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        return EDITS.validate_json(self.edits_json)

    @property
    def why_closed(self) -> str:
        """Empty while it is pending."""
        if self.status == self.Status.PENDING:
            return ""
        return f"This proposal was already {self.status} by {self.decided_by}."

    @property
    def latest_evaluation(self) -> "Evaluation | None":
        # Through `all`, so that a list can prefetch them.
        return next(iter(self.evaluations.all()), None)


class Feedback(Versioned):
    """A remark on a run or a pushed resume. It is pending until its proposal is decided, or a reply closes it."""

    class Status(models.TextChoices):
        PENDING = "pending"
        REVIEWED = "reviewed"

    class Target(models.TextChoices):
        PROFILE = "profile"
        POOL = "pool"
        SELECTION = "selection"
        PREFILTER = "prefilter"
        GATE = "gate"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="remarks", db_index=False)
    # Both are null once its job is deleted.
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="feedback")
    pushed_resume = models.ForeignKey(PushedResume, models.CASCADE, null=True, related_name="feedback")
    author = models.CharField(max_length=150)
    target = models.CharField(max_length=10, choices=Target, blank=True)
    comment = models.TextField()
    rating = models.PositiveSmallIntegerField(null=True)
    proposal = models.ForeignKey(Proposal, models.CASCADE, null=True, related_name="feedback")
    created_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    # What was done about it.
    summary = models.TextField(blank=True)
    action_items = models.JSONField(default=list)
    reviewed_by = models.CharField(max_length=150, blank=True)
    reviewed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(rating__range=(1, 5)), name="rating_from_1_to_5"),
            models.CheckConstraint(
                condition=models.Q(run__isnull=True) | models.Q(pushed_resume__isnull=True),
                name="about_one_resume",
            ),
        ]
        indexes = [
            models.Index(fields=["candidate", "status", "created_at"], name="remarks_by_status"),
            models.Index(
                fields=["candidate", "status", "proposal", "created_at"],
                condition=~models.Q(comment=""),
                name="remarks_with_words",
            ),
        ]
