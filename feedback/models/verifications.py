"""What became of an applied proposal, and what each lesson is worth."""

from django.db import models

from feedback.models.proposals import Proposal
from pool.models import Candidate, Revision, Versioned


class Verification(Versioned):
    """The follow-up check of an approved proposal. It is repeated until it is settled."""

    class Outcome(models.TextChoices):
        HELPED = "helped", "Helped"
        HARMED = "harmed", "Did harm"
        UNCLEAR = "unclear", "No clear effect"
        NOT_MEASURED = "not_measured", "Not measured"
        NOT_COMPARABLE = "not_comparable", "Can't be compared"

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="verification")
    # The revision from which the edit was taken out.
    measured_on = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=14, choices=Outcome)
    summary = models.TextField()
    # Mean gains for a scenario, on its scale of 0 to 1. Null is "not measured".
    expected = models.FloatField(null=True)
    observed = models.FloatField(null=True)
    # One `follow_up.cases.Observation` for each posting.
    cases = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64)
    settled = models.BooleanField()
    revert_proposal = models.OneToOneField(Proposal, models.SET_NULL, null=True, related_name="undoes")
    checked_at = models.DateTimeField()


class LessonMeasure(Versioned):
    """The latest result of running the development scenarios with and without one lesson."""

    class Outcome(models.TextChoices):
        HELPS = "helps", "Helps"
        HARMS = "harms", "Does harm"
        NOTHING = "nothing", "Does nothing"
        UNCLEAR = "unclear", "No clear effect"
        NOT_MEASURED = "not_measured", "Not measured"

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="lesson_measures")
    lesson_id = models.CharField(max_length=80)
    # A digest of the lesson's content, so that an edited lesson doesn't inherit the measure.
    lesson_hash = models.CharField(max_length=64)
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    outcome = models.CharField(max_length=14, choices=Outcome)
    summary = models.TextField()
    # How many scenarios it was tried on, and its mean gain on them.
    scenarios = models.PositiveIntegerField()
    gain = models.FloatField(null=True)
    # One `follow_up.cases.Observation` for each of those scenarios.
    cases = models.JSONField(default=list)
    fingerprint = models.CharField(max_length=64)
    retirement = models.OneToOneField(Proposal, models.SET_NULL, null=True, related_name="lesson_measure")
    measured_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["candidate", "lesson_id", "lesson_hash"], name="one_measure_a_lesson")
        ]
