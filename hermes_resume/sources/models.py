import uuid

from django.db import models
from django.db.models.functions import Lower

from hermes_resume.runs.models import JobPosting
from pool.models import Candidate

FILTER_LENGTH = 500
EMPLOYER_LENGTH = 300


class Service(models.TextChoices):
    GREENHOUSE = "greenhouse"
    LEVER = "lever"
    LEVER_EU = "lever_eu", "Lever (EU)"
    ASHBY = "ashby"


class Board(models.Model):
    """One employer's job board, watched for one candidate."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="boards")
    service = models.CharField(max_length=12, choices=Service)
    name = models.CharField(max_length=100)
    # As a person typed it. It outranks the name that the board gives.
    employer = models.CharField(max_length=EMPLOYER_LENGTH, blank=True)
    title_filter = models.CharField(max_length=FILTER_LENGTH, blank=True)
    every_hours = models.PositiveSmallIntegerField()
    paused = models.BooleanField(default=False)
    # Set when a person asks for a check, and cleared when one ends.
    checking = models.BooleanField(default=False)
    checked_at = models.DateTimeField(null=True)
    result = models.TextField(blank=True)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("candidate", "service", Lower("name"), name="a_board_is_watched_once")]


class Listing(models.Model):
    """A job where it is advertised, and the posting that holds the text that it last had there."""

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="+")
    # Names the job whatever its text: by its id on a board, or by its page.
    key = models.CharField(max_length=300)
    board = models.ForeignKey(Board, models.SET_NULL, null=True, related_name="listings")
    # Null once the job is deleted, so that its board doesn't bring it back.
    posting = models.ForeignKey(JobPosting, models.SET_NULL, null=True, related_name="+")
    # Of the job as it was last seen. A release that reads more of a source's fields empties it.
    fingerprint = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["candidate", "key"], name="one_listing_for_a_job")]
