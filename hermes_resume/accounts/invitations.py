"""The only way to an account after the first: a link that an operator makes, and that works once."""

import secrets
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from hermes_resume.accounts.keys import digest
from hermes_resume.accounts.members import lock_access
from hermes_resume.accounts.models import Invitation, Membership, Role
from hermes_resume.accounts.permissions import role_of
from pool.errors import ConflictError
from pool.models import Candidate

LIFETIME = timedelta(days=7)


def invite(candidate: Candidate, role: str, *, made_by: User, now: datetime, name: str = "") -> str:
    """Return the link's token, which can't be had again."""
    token = secrets.token_urlsafe(32)
    Invitation.objects.create(
        candidate=candidate, role=role, made_by=made_by, name=name, digest=digest(token), expires_at=now + LIFETIME
    )
    return token


def open_invitations(now: datetime) -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=now).select_related("candidate", "made_by").order_by("expires_at")


def find_invitation(token: str, now: datetime) -> Invitation | None:
    invitation = open_invitations(now).filter(digest=digest(token)).first()
    return invitation if invitation and _maker_still_operates(invitation) else None


def has_nothing_to_gain(user: User, invitation: Invitation) -> bool:
    """So that an operator who tries their own link neither spends it nor loses their role to it."""
    return role_of(user, invitation.candidate) in {invitation.role, Role.OPERATOR}


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """`user` may be new and unsaved: the account then exists only if the link was still good."""
    lock_access(invitation.candidate)
    if user.pk and has_nothing_to_gain(user, invitation):
        return
    deleted, _ = Invitation.objects.filter(pk=invitation.pk).delete()
    if not deleted or not _maker_still_operates(invitation):
        raise ConflictError("This invitation has just been used or withdrawn. Ask for a new link.")
    if not user.pk:
        user.save()
    Membership.objects.update_or_create(user=user, candidate=invitation.candidate, defaults={"role": invitation.role})


def _maker_still_operates(invitation: Invitation) -> bool:
    return role_of(invitation.made_by, invitation.candidate) == Role.OPERATOR
