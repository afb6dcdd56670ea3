import uuid

from django.db import models

from hermes_resume.jobs.models import JobPosting
from pool.models import Candidate


class PushedResume(models.Model):
    """A resume made elsewhere. It is only ever text: nothing compiles it, and no check has vouched for it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="pushed_resumes")
    posting = models.ForeignKey(JobPosting, models.SET_NULL, null=True, related_name="pushed_resumes")
    company_name = models.TextField()
    job_description = models.TextField()
    latex_content = models.TextField()
    source = models.TextField(blank=True)
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["candidate", "-created_at"])]


class WorkflowLog(models.Model):
    """How an agent's work on a job ended or, with an `event_type`, something else that it reports."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="workflow_logs")
    posting = models.ForeignKey(JobPosting, models.SET_NULL, null=True, related_name="workflow_logs")
    status = models.TextField()
    message = models.TextField(blank=True)
    request_id = models.TextField(blank=True)
    event_type = models.TextField(blank=True)
    source = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["candidate", "-created_at"])]
