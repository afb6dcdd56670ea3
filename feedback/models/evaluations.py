import uuid
from functools import cached_property

from django.db import models

from feedback.evaluation.judging.compare import Case
from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.judging.trial import Trial
from feedback.evaluation.judging.verdict import Judgement
from feedback.models.proposals import Proposal
from feedback.models.scenarios import StoredScenario
from hermes_resume.engine.values.model import ModelSettings
from pool.models import Candidate, Revision, Versioned


class ProposalTest(Versioned):
    """What an evaluation and a final test both record."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    model_json = models.TextField(blank=True)
    # Identifies the change under test: a digest of the set-up with and without it, the engine and the model.
    contest = models.CharField(max_length=64, blank=True, db_index=True)
    cost = models.FloatField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    @property
    def model(self) -> ModelSettings | None:
        return ModelSettings.model_validate_json(self.model_json) if self.model_json else None


class Evaluation(ProposalTest):
    """A proposal's test on the development scenarios."""

    class Status(models.TextChoices):
        RUNNING = "running"
        COMPLETE = "complete"
        INCOMPLETE = "incomplete"

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="evaluations")
    # It is stale once either of these changes, or the revision or the model.
    suite_version = models.PositiveIntegerField()
    engine_version = models.CharField(max_length=64)

    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    sentence = models.TextField(blank=True)
    development_json = models.TextField(blank=True)
    # Copies for lists. `verdict`, the flags and `sentence` take any final test into account.
    verdict = models.CharField(max_length=12, blank=True)
    unconfirmed = models.BooleanField(default=False)
    blocked = models.BooleanField(default=False)
    mean_gain = models.FloatField(null=True)
    better = models.PositiveIntegerField(default=0)
    worse = models.PositiveIntegerField(default=0)
    # Whether a repair fixes the job that it was asked for on. Null for other kinds, or if that job is no scenario.
    fixes_own_case = models.BooleanField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]

    @property
    def development(self) -> Judgement | None:
        return Judgement.model_validate_json(self.development_json) if self.development_json else None


class StoredCase(Versioned):
    evaluation = models.ForeignKey(Evaluation, models.CASCADE, related_name="cases")
    scenario = models.ForeignKey(StoredScenario, models.CASCADE, related_name="+")
    # What was expected at the time.
    expect_json = models.TextField()
    value_json = models.TextField()
    # A job that the proposal's remarks were made on. If it is in the holdout, it is shown and not counted.
    own = models.BooleanField()
    counted = models.BooleanField()
    worse = models.BooleanField()
    # Its place in the checklist.
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["evaluation", "position"], name="one_case_a_place")]

    @cached_property
    def value(self) -> Case:
        return Case.model_validate_json(self.value_json)

    @cached_property
    def expect(self) -> Expectation:
        return Expectation.model_validate_json(self.expect_json)


class ChampionTrial(Versioned):
    """A scenario's result on the current revision. It is shared by the evaluations of all proposals."""

    scenario = models.ForeignKey(StoredScenario, models.CASCADE, related_name="+")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    # `setting` is a digest of the set-up, the engine and the model. `digest` adds what the scenario expects.
    setting = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    value_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scenario", "digest"], name="one_champion_trial")]

    @property
    def value(self) -> Trial:
        return Trial.model_validate_json(self.value_json)


class Look(ProposalTest):
    """A final test on the holdout. Only the verdict is kept, so nothing can be learned about single scenarios."""

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        CONFIRMED = "confirmed"
        UNCONFIRMED = "unconfirmed"
        BLOCKED = "blocked"
        INCOMPLETE = "incomplete"

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="looks")
    # The proposal that it was asked for. Its verdict also holds for any other with the same `contest`.
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="looks")
    # Each scenario's id, with what it expected when the test was asked for.
    expectations = models.JSONField()
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.WAITING)
    author = models.CharField(max_length=150)


class TrialCall(Versioned):
    """A model's reply in a trial, kept for a while."""

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="trial_calls")
    # A digest of the model, the question, the scenario and the number of the run.
    key = models.CharField(max_length=64)
    value_json = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "key"], name="one_reply_in_a_trial")]
