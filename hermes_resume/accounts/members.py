"""Who has which role for a candidate. A new candidate gets an operator, and always keeps one."""

from datetime import datetime
from itertools import count

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify

from hermes_resume.accounts.models import Membership, Role
from pool.errors import ConflictError
from pool.models import Candidate
from pool.revisions import create_candidate
from pool.schema.inputs import Inputs

_STEM_LENGTH = 40


def lock_access(candidate: Candidate) -> None:
    """Without this, two operators who remove each other at once would each see the other one staying."""
    Candidate.objects.select_for_update(no_key=True).get(pk=candidate.pk)


@transaction.atomic
def change_role(membership: Membership, role: str) -> None:
    lock_access(membership.candidate)
    if role != Role.OPERATOR:
        _step_down(membership)
    Membership.objects.filter(pk=membership.pk).update(role=role)


@transaction.atomic
def remove(membership: Membership, now: datetime) -> None:
    """Their keys are revoked, so that inviting them back doesn't bring an old key back to life."""
    lock_access(membership.candidate)
    _step_down(membership)
    membership.candidate.api_keys.filter(made_by=membership.user, revoked_at=None).update(revoked_at=now)
    Membership.objects.filter(pk=membership.pk).delete()


def _step_down(membership: Membership) -> None:
    candidate = membership.candidate
    if not candidate.memberships.filter(role=Role.OPERATOR, user__is_active=True).exclude(pk=membership.pk).exists():
        raise ConflictError(f"{candidate.name} needs an operator. Make someone else one first.")
    candidate.invitations.filter(made_by=membership.user).delete()


@transaction.atomic
def add_candidate(inputs: Inputs, *, operator: User) -> Candidate:
    """The slug follows from the name, with a number where it is taken."""
    stem = slugify(inputs.profile.name)[:_STEM_LENGTH].strip("-_") or "candidate"
    for number in count(1):
        try:
            candidate = create_candidate(stem if number == 1 else f"{stem}-{number}", inputs, author=operator.username)
        except ConflictError:
            continue
        break
    Membership.objects.create(user=operator, candidate=candidate, role=Role.OPERATOR)
    return candidate
