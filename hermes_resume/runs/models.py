import uuid
from functools import cached_property

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from hermes_resume.engine.letter.values import Letter
from hermes_resume.engine.values.model import ModelCall
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report, RunOptions
from hermes_resume.jobs.models import NEWEST, JobPosting
from pool.models import Candidate, Revision, Versioned

REASON_LENGTH = 200


class SignOffChoice(models.TextChoices):
    ACCEPTED = "accepted", "accepted it"
    SENT_BACK = "sent_back", "sent it back"
    AGREED = "agreed", "agreed with the skip"


class RunQuerySet(models.QuerySet["Run"]):
    def unfinished(self) -> "RunQuerySet":
        """Every write to a run goes through this filter, which is what keeps a finished run immutable."""
        return self.filter(finished_at=None)


class Run(Versioned):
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
    # SQLite would prefer this column's own index to `runs_of_a_revision`, and then sort every run.
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="runs", db_index=False)
    # The date, the model's settings and any overrides.
    options_json = models.TextField()
    corrections = models.JSONField(default=dict)
    engine_version = models.CharField(max_length=64)
    # The run that an upgrade left unfinished, and that this one was queued in place of.
    replaces = models.OneToOneField("self", models.CASCADE, null=True, related_name="replacement")
    created_at = models.DateTimeField(auto_now_add=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    finished_at = models.DateTimeField(null=True)
    report_json = models.TextField(blank=True)
    # Copied from the report, so that a list of runs parses none. `reason` says why one is skipped, held or failed.
    score = models.PositiveSmallIntegerField(null=True)
    coverage = models.FloatField(null=True)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    # Equal for runs that print the same resume, or skip for the same reasons. Empty if there is nothing to sign off.
    outcome = models.CharField(max_length=64, blank=True)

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
        indexes = [
            models.Index(
                fields=["revision", "created_at"], condition=models.Q(finished_at=None), name="unfinished_runs"
            ),
            # For a candidate's newest runs, SQLite reads the top of each revision's; PostgreSQL reads down them all.
            models.Index(fields=["revision", *NEWEST, "status"], name="runs_of_a_revision"),
            models.Index(fields=["revision", *NEWEST], condition=models.Q(status="failed"), name="failed_runs"),
            models.Index(fields=[*NEWEST, "status"], name="newest_runs"),
        ]

    @property
    def pinned_posting(self) -> Posting:
        return self.posting.arrived.corrected(self.corrections)

    @property
    def was_sent(self) -> bool:
        return hasattr(self, "sent_for") if self.posting.replaced_by_id else self.posting.sent_run_id == self.pk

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


class CoverLetter(Versioned):
    """Made on request and kept apart, so that the run stays as it finished."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="letter")
    value_json = models.TextField()
    pdf = models.BinaryField()

    @cached_property
    def value(self) -> Letter:
        return Letter.model_validate_json(self.value_json)


class CompleteResume(Versioned):
    """The latest that was asked for. It is served only on its own revision and day."""

    candidate = models.OneToOneField(Candidate, models.CASCADE, primary_key=True, related_name="+")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    as_of = models.DateField()
    pdf = models.BinaryField()
    faults = models.JSONField(default=list)
    left_out = models.JSONField(default=list)


class SignOff(models.Model):
    """One person's word on an outcome. It counts for every run of the job that has that outcome."""

    posting = models.ForeignKey(JobPosting, models.CASCADE, related_name="sign_offs")
    outcome = models.CharField(max_length=64)
    # The run that they were looking at.
    run = models.ForeignKey(Run, models.CASCADE, related_name="sign_offs")
    reviewer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="sign_offs")
    author = models.CharField(max_length=150)
    verdict = models.CharField(max_length=10, choices=SignOffChoice)
    reason = models.TextField(blank=True)
    signed_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["posting", "outcome", "reviewer"], name="one_sign_off_a_person")]


class WordingRuling(models.Model):
    """A person's word on one exact text for one fact, or for the summary. Rows are only added, and the last stands."""

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="wording_rulings")
    # A fact's id, or `SUMMARY`.
    subject = models.TextField()
    text = models.TextField()
    accepted = models.BooleanField()
    author = models.CharField(max_length=150)
    # The run that they were looking at. Null if they decided a proposal or changed the pool, or its job is deleted.
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="wording_rulings")
    decided_at = models.DateTimeField(default=timezone.now)


class StoredCall(Versioned):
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
