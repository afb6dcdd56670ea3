import uuid
from functools import cached_property

from django.db import models

from feedback.evaluation.judging.scenario import Expectation, Scenario
from feedback.models.proposals import Feedback, Proposal
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.models import JobPosting
from pool.models import Candidate, Versioned


class Suite(models.Model):
    """A candidate's scenarios as a whole. Every change to them locks this row."""

    candidate = models.OneToOneField(Candidate, models.CASCADE, primary_key=True, related_name="suite")
    version = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(null=True)
    # How many final tests have used the present holdout.
    looks = models.PositiveSmallIntegerField(default=0)


class ScenarioQuerySet(models.QuerySet["StoredScenario"]):
    def active(self) -> "ScenarioQuerySet":
        return self.filter(retired_at=None).exclude(decision="")


class StoredScenario(Versioned):
    """A posting and what is expected of it. The row is kept even when nothing is, so that it keeps its side."""

    class Side(models.TextChoices):
        DEVELOPMENT = "development"
        HOLDOUT = "holdout"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="scenarios")
    # Null for an imported posting that nobody has reviewed as a job, and once its job is deleted.
    job = models.OneToOneField(JobPosting, models.SET_NULL, null=True, related_name="scenario")
    posting_json = models.TextField()
    fingerprint = models.CharField(max_length=64)
    title = models.TextField(blank=True)
    company_name = models.TextField(blank=True)
    as_of = models.DateField()
    side = models.CharField(max_length=12, choices=Side)
    # What its statements add up to. With none left, `decision` is empty.
    decision = models.CharField(max_length=4, blank=True)
    shows = models.JSONField(default=list)
    omits = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True)
    retired_by = models.CharField(max_length=150, blank=True)

    objects = ScenarioQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "fingerprint"], name="one_scenario_a_posting")]
        indexes = [
            models.Index(fields=["candidate", "-created_at"]),
            models.Index(fields=["candidate", "side", "retired_at", "decision"], name="counting_scenarios"),
        ]

    @property
    def expect(self) -> Expectation:
        return Expectation.model_validate({"decision": self.decision, "shows": self.shows, "omits": self.omits})

    @cached_property
    def posting(self) -> Posting:
        return Posting.model_validate_json(self.posting_json)

    @property
    def value(self) -> Scenario:
        return Scenario(id=str(self.pk), posting=self.posting, expect=self.expect, as_of=self.as_of)


class Statement(Versioned):
    """What one review or operator expects of a scenario. Each is stored apart, so that it can be withdrawn."""

    class Source(models.TextChoices):
        SIGN_OFF = "sign_off"
        REMARK = "remark"
        OPERATOR = "operator"

    scenario = models.ForeignKey(StoredScenario, models.CASCADE, related_name="statements")
    source = models.CharField(max_length=10, choices=Source)
    author = models.CharField(max_length=150)
    decision = models.CharField(max_length=4)
    # The reviewer only implied the decision, for example by correcting a line. A stated decision outranks it.
    implied = models.BooleanField(default=False)
    shows = models.JSONField(default=list)
    omits = models.JSONField(default=list)
    feedback = models.ForeignKey(Feedback, models.CASCADE, null=True, related_name="statements")
    # Rejecting this proposal withdraws the statement.
    proposal = models.ForeignKey(Proposal, models.CASCADE, null=True, related_name="statements")
    created_at = models.DateTimeField(auto_now_add=True)
