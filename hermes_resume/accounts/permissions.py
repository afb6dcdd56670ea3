"""Every rule about who may see and do what."""

from django.contrib.auth.models import Group, User
from django.db.models import QuerySet

from hermes_resume.accounts.models import ApiKey, Membership, Role, Scope
from pool.models import Candidate

_WIDEST_SCOPE = {Role.REVIEWER: Scope.REVIEW, Role.OPERATOR: Scope.OPERATE}
_FORMER_OPERATORS = "Operators of an erased candidate"


def visible_candidates(user: User) -> QuerySet[Candidate]:
    return Candidate.objects.filter(memberships__user=user)


def role_of(user: User, candidate: Candidate) -> Role | None:
    """Any member reads, submits postings, reruns and gives feedback. Only an operator changes inputs or access."""
    role = Membership.objects.filter(user=user, candidate=candidate).values_list("role", flat=True).first()
    return Role(role) if role and user.is_active else None


def _covers(held: str, needed: str) -> bool:
    return Scope.values.index(held) >= Scope.values.index(needed)


def key_allows(key: ApiKey, scope: str) -> bool:
    """A key acts for whoever made it, so it can do no more than they can today."""
    if not _covers(key.scope, scope):
        return False
    if key.made_by is None:
        return True
    role = role_of(key.made_by, key.candidate)
    return role is not None and _covers(_WIDEST_SCOPE[role], scope)


def key_may_close_remarks(key: ApiKey) -> bool:
    """Closing one changes no inputs, so it needs no wider scope. As in the browser, it is for operators."""
    return key.made_by is None or role_of(key.made_by, key.candidate) == Role.OPERATOR


def scopes_offered(user: User, candidate: Candidate) -> list[Scope]:
    """The scopes that this person may give a new key."""
    role = role_of(user, candidate)
    return [scope for scope in Scope if role and _covers(_WIDEST_SCOPE[role], scope)]


def visible_keys(user: User, candidate: Candidate) -> QuerySet[ApiKey]:
    """The live keys that this person may list and revoke: all for an operator, and their own for a reviewer."""
    keys = candidate.api_keys.filter(revoked_at=None)
    return keys if role_of(user, candidate) == Role.OPERATOR else keys.filter(made_by=user)


def may_add_candidates(user: User) -> bool:
    """The first account and operators may. The demo's account has no password, and so must hold nobody's real data."""
    trusted = user.is_superuser or user.memberships.filter(role=Role.OPERATOR).exists()
    trusted = trusted or user.groups.filter(name=_FORMER_OPERATORS).exists()
    return trusted and user.is_active and user.has_usable_password()


def let_operators_start_again(candidate: Candidate) -> None:
    """Erasing a candidate ends every role, but whoever it leaves with no candidate to operate may still add one."""
    operators = Membership.objects.filter(role=Role.OPERATOR)
    elsewhere = operators.exclude(candidate=candidate).values("user")
    for membership in operators.filter(candidate=candidate).exclude(user__in=elsewhere):
        membership.user.groups.add(Group.objects.get_or_create(name=_FORMER_OPERATORS)[0])
