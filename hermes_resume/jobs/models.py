import json
import uuid
from collections.abc import Iterator
from functools import cached_property

from django.db import models
from django.db.models.functions import Lower

from hermes_resume.engine.values.posting import Posting
from pool.models import Candidate, Versioned

# A job and its runs refer to each other, so their tables are migrated together.
_APP_OF_THE_TABLES = "runs"
SEARCH_LENGTH = 300
# The status of a job that has no run yet.
WAITING = "waiting"
NEWEST = ("-created_at", "-id")
BEST_FIT = ("-score", *NEWEST)


class Shelf(models.TextChoices):
    ACTIVE = "active"
    ARCHIVED = "archived"


class Pile(models.TextChoices):
    """The two views of the review queue."""

    RESUMES = "resumes"
    SKIPPED = "skipped"


class Review(models.TextChoices):
    """What a run's sign-offs add up to."""

    WAITING = "waiting", "To review"
    FIT_TO_SEND = "fit_to_send", "Accepted"
    SENT_BACK = "sent_back", "Sent back"
    AGREED = "agreed", "Skip agreed"


class Stage(models.TextChoices):
    """In order: a job is at the furthest stage that it has a step for."""

    APPLIED = "applied"
    INTERVIEW = "interview"
    OFFER = "offer"
    REJECTED = "rejected"


def _list_indexes(name: str, order: tuple[str, ...]) -> Iterator[models.Index]:
    """One for no filter and one for each. They end with the other filters, so that only rows that match are read."""
    filters = ("status", "review", "stage")
    yield models.Index(fields=["candidate", "shelf", *order, "search_text"], name=f"jobs_by_{name}")
    for column in filters:
        others = (other for other in filters if other != column)
        fields = ["candidate", "shelf", column, *order, *others, "search_text"]
        yield models.Index(fields=fields, name=f"jobs_by_{column}_and_{name}")


class Intake(models.Model):
    """What becomes of a candidate's new postings. With no row, they run at once."""

    candidate = models.OneToOneField(Candidate, models.CASCADE, primary_key=True, related_name="+")
    run_on_arrival = models.BooleanField()

    class Meta:
        app_label = _APP_OF_THE_TABLES


class JobPosting(Versioned):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="postings")
    # The posting as it arrived. It is never rewritten, which is how every run pins its text.
    value_json = models.TextField()
    fingerprint = models.CharField(max_length=64)
    # What a person typed over it, by the posting's field. Each run pins these as they stood.
    corrections = models.JSONField(default=dict)
    # For lists: as corrected, or else as sent, or else as read from the text.
    title = models.TextField(blank=True)
    company_name = models.TextField(blank=True)
    location = models.TextField(blank=True)
    # Empty unless it is safe to open.
    link = models.TextField(blank=True)
    # Of the text under that title, company and location. Two jobs from before it was kept may share one.
    read_fingerprint = models.CharField(max_length=64, blank=True)
    is_used = models.BooleanField(default=False)
    # Null while the job waits for its first run.
    latest_run = models.OneToOneField("Run", models.SET_NULL, null=True, related_name="+")
    # The run whose PDF was sent, if the job was applied for with one. It may be of an earlier text.
    sent_run = models.OneToOneField("Run", models.SET_NULL, null=True, related_name="sent_for")
    shelf = models.CharField(max_length=10, choices=Shelf, default=Shelf.ACTIVE)
    # When the job was found to have left its board, and the posting that holds its text since it changed.
    closed_at = models.DateTimeField(null=True)
    replaced_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="earlier_texts")
    created_at = models.DateTimeField(auto_now_add=True)

    # Copies for lists to sort and filter by, which `status.changing` keeps up to date.
    status = models.CharField(max_length=10, default="queued")
    score = models.PositiveSmallIntegerField(default=0)
    review = models.CharField(max_length=12, choices=Review, blank=True)
    stage = models.CharField(max_length=10, choices=Stage, blank=True)
    pile = models.CharField(max_length=10, choices=Pile, blank=True)
    search_text = models.CharField(max_length=SEARCH_LENGTH, blank=True)

    class Meta:
        app_label = _APP_OF_THE_TABLES
        constraints = [models.UniqueConstraint(fields=["candidate", "fingerprint"], name="no_duplicate_postings")]
        indexes = [
            # It ends with the API's filters, so that only rows that match are read.
            models.Index(
                fields=["candidate", *NEWEST, "status", "is_used", "stage", "shelf", "search_text"], name="all_jobs"
            ),
            # Clients poll for jobs with a rare status, which the index above would be read to its end for.
            models.Index(fields=["candidate", "status", *NEWEST], name="all_jobs_by_status"),
            models.Index(fields=["candidate", "pile", *BEST_FIT], name="review_queue"),
            models.Index(fields=["candidate", "read_fingerprint"], name="jobs_as_read"),
            *_list_indexes("date", NEWEST),
            *_list_indexes("fit", BEST_FIT),
        ]

    @cached_property
    def arrived(self) -> Posting:
        # It was checked as it arrived. Checking parses its HTML, and a later release's check might refuse it.
        return Posting.model_construct(**json.loads(self.value_json))

    @property
    def value(self) -> Posting:
        return self.arrived.corrected(self.corrections)

    def text_ids(self) -> list[uuid.UUID]:
        """Its own id, and those of the postings that hold its earlier texts."""
        found, newer = [self.pk], [self.pk]
        while newer:
            earlier = JobPosting.objects.filter(replaced_by__in=newer).exclude(pk__in=found)
            newer = list(earlier.values_list("pk", flat=True))
            found += newer
        return found


class Step(models.Model):
    """Something that happened to an application."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    posting = models.ForeignKey(JobPosting, models.CASCADE, related_name="steps")
    stage = models.CharField(max_length=10, choices=Stage)
    on = models.DateField()
    note = models.TextField(blank=True)
    author = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        app_label = _APP_OF_THE_TABLES
        constraints = [
            models.UniqueConstraint(fields=["posting"], condition=models.Q(stage="applied"), name="one_application")
        ]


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
