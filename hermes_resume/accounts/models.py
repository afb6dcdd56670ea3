import uuid

from django.contrib.auth.models import User
from django.db import models

from pool.models import Candidate
from pool.revisions import LOCAL_OPERATOR


class Role(models.TextChoices):
    REVIEWER = "reviewer"
    OPERATOR = "operator"


class Scope(models.TextChoices):
    """In rising order: each allows all that the ones before it do."""

    INGEST = "ingest"
    REVIEW = "review"
    OPERATE = "operate"


class Membership(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "candidate"], name="one_role_for_a_candidate")]

    @property
    def other_role(self) -> Role:
        return Role.REVIEWER if self.role == Role.OPERATOR else Role.OPERATOR


class ApiKey(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="api_keys")
    # Null for a key made on the command line.
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="api_keys")
    name = models.CharField(max_length=100, blank=True)
    scope = models.CharField(max_length=10, choices=Scope)
    # Enough of the key to recognise it in a list. The rest is kept only as a hash.
    prefix = models.CharField(max_length=16)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True)
    # For its rate limit: the requests in one minute, which is counted from the epoch.
    counted_minute = models.PositiveIntegerField(default=0)
    requests = models.PositiveIntegerField(default=0)

    @property
    def author(self) -> str:
        return self.made_by.username if self.made_by else LOCAL_OPERATOR


class Invitation(models.Model):
    """An offer of a role to whoever holds its link. Using it or withdrawing it deletes the row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="invitations")
    made_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    # Whom it is meant for, to tell open invitations apart.
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
