from django.conf import settings
from django.db import models

from feedback.models import Feedback
from feedback.remarks import Remark
from hermes_resume.runs.models import Run
from pool.edits import EDITS


class DraftRemark(models.Model):
    """A remark in one person's tray. It is a row, not session data, so that it outlasts an expired session."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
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
        return Remark(self.comment, self.target, EDITS.validate_json(self.edits_json), self.rating, self.answering_id)
