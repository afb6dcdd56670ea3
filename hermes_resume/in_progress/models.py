import uuid

from django.conf import settings
from django.db import models
from pydantic import TypeAdapter

from feedback.models import Feedback
from feedback.reviews.remarks import Remark
from hermes_resume.engine.values.wording import Rewording
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from pool.edits import EDITS
from pool.models import Candidate, Revision, Versioned
from pool.schema.inputs import Inputs


class DraftRemark(Versioned):
    """A remark in one person's unsent review. It is a row, not session data, so that it outlasts an expired session."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    # The one that its form started from. Null means the run's own.
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    comment = models.TextField()
    rating = models.PositiveSmallIntegerField(null=True)
    target = models.CharField(max_length=10, blank=True)
    edits_json = models.TextField()
    answering = models.ForeignKey(Feedback, models.SET_NULL, null=True, related_name="+")
    # The form and what was typed in it, where a second go at that form revises this remark.
    address = models.TextField(blank=True)
    typed = models.TextField(blank=True)

    @property
    def remark(self) -> Remark:
        edits = EDITS.validate_json(self.edits_json)
        return Remark(self.comment, self.target, edits, self.rating, self.answering_id, run=self.run)


class Suggestion(Versioned):
    """A model's wordings of one fact, for one run's job. Its task says whether they are still to come."""

    WORDINGS = TypeAdapter(tuple[Rewording, ...])

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    fact = models.TextField()
    wordings_json = models.TextField(default="[]")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "fact"], name="one_suggestion_for_a_fact")]

    @property
    def wordings(self) -> tuple[Rewording, ...]:
        return self.WORDINGS.validate_json(self.wordings_json)


class ResumeDraft(Versioned):
    """An uploaded resume that nobody has checked yet. With no candidate, it is to become one."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, null=True, related_name="resume_drafts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    file_name = models.TextField()
    # Emptied once it has been read.
    content = models.BinaryField()
    use_model = models.BooleanField(default=False)
    inputs_json = models.TextField(blank=True)
    # As the person has rearranged it so far. What was read is kept too, to tell what they declined.
    revised_json = models.TextField(blank=True, default="")
    # A PDF's pages, as PNGs in base 64.
    pages = models.JSONField(default=list)
    text = models.TextField(blank=True)
    hints = models.JSONField(default=list)
    error = models.TextField(blank=True)

    @property
    def inputs(self) -> Inputs:
        return Inputs.model_validate_json(self.inputs_json)

    @property
    def revised(self) -> Inputs:
        return Inputs.model_validate_json(self.revised_json or self.inputs_json)


class RerunTally(models.Model):
    """How far a candidate's latest "Rerun affected jobs" has got. The counts add up those of its batches."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.OneToOneField(Candidate, models.CASCADE, related_name="+")
    # The one that was current at the start.
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    # The next batch starts after it.
    last_job = models.ForeignKey(JobPosting, models.SET_NULL, null=True, related_name="+")
    queued = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    unfinished = models.PositiveIntegerField(default=0)
    is_finished = models.BooleanField(default=False)
