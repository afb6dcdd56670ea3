import uuid
from functools import cached_property

from django.db import models

from hermes_resume.engine.values.model import ModelCall
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report, RunOptions
from pool.models import Candidate, Revision

REASON_LENGTH = 200


class Stage(models.TextChoices):
    APPLIED = "applied"
    INTERVIEW = "interview"
    OFFER = "offer"
    REJECTED = "rejected"


class JobPosting(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="postings")
    # The posting as it arrived. It is never rewritten, which is how every run pins its text.
    value_json = models.TextField()
    fingerprint = models.CharField(max_length=64)
    # For display: as sent or, where that was blank, as the first run read them.
    title = models.TextField(blank=True)
    company_name = models.TextField(blank=True)
    is_used = models.BooleanField(default=False)
    # Null only inside the transaction that creates the posting.
    latest_run = models.OneToOneField("Run", models.SET_NULL, null=True, related_name="+")
    # Empty until the job is applied for, which fixes the run whose PDF was sent.
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    sent_run = models.OneToOneField("Run", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "fingerprint"], name="no_duplicate_postings")]
        indexes = [models.Index(fields=["candidate", "-created_at"])]

    @cached_property
    def value(self) -> Posting:
        return Posting.model_validate_json(self.value_json)


class RunQuerySet(models.QuerySet["Run"]):
    def unfinished(self) -> "RunQuerySet":
        """Every write to a run goes through this filter, which is what keeps a finished run immutable."""
        return self.filter(finished_at=None)


class Run(models.Model):
    """One posting through the engine on one revision. Its id is also its workflow's id."""

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        READY = "ready"
        HELD = "held"
        SKIPPED = "skipped"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    posting = models.ForeignKey(JobPosting, models.CASCADE, related_name="runs")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="runs")
    # The date, the model's settings and any overrides.
    options_json = models.TextField()
    engine_version = models.CharField(max_length=64)
    # The run that an upgrade left unfinished, and that this one was queued in place of.
    replaces = models.OneToOneField("self", models.CASCADE, null=True, related_name="replacement")
    created_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    finished_at = models.DateTimeField(null=True)
    report_json = models.TextField(blank=True)
    # Copied from the report, so that a list of runs parses none. `reason` says why one is skipped, held or failed.
    score = models.PositiveSmallIntegerField(null=True)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(status__in=["queued", "running"], finished_at=None, report_json="")
                | (
                    models.Q(status__in=["ready", "held", "skipped", "failed"], finished_at__isnull=False)
                    & ~models.Q(report_json="")
                ),
                name="finished_means_a_report",
            )
        ]
        indexes = [models.Index(fields=["created_at"], condition=models.Q(finished_at=None), name="unfinished_runs")]

    @property
    def options(self) -> RunOptions:
        return RunOptions.model_validate_json(self.options_json)

    @property
    def report(self) -> Report | None:
        # Only a finished run's report is cached, so that `refresh_from_db` shows a run that has finished since.
        return self._finished_report if self.report_json else None

    @cached_property
    def _finished_report(self) -> Report:
        return Report.model_validate_json(self.report_json)


class ResumePdf(models.Model):
    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="pdf")
    content = models.BinaryField()


class StoredCall(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="calls")
    question = models.CharField(max_length=64)
    value_json = models.TextField()
    # What this run spent on it, so that totals parse nothing.
    tokens = models.PositiveBigIntegerField()
    seconds = models.FloatField()
    cost = models.FloatField(null=True)
    reused = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "question"], name="one_reply_to_a_question")]

    @cached_property
    def value(self) -> ModelCall:
        return ModelCall.model_validate_json(self.value_json)


class WorkerLease(models.Model):
    """A worker's promise that it is alive. When it runs out, another worker takes over that one's runs."""

    executor_id = models.CharField(max_length=64, primary_key=True)
    expires_at = models.DateTimeField()
