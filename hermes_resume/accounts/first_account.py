"""The first account is made through a link that only someone at the server's terminal sees.

It is marked as Django's superuser. That gives it no access of its own: it only says who gets the candidates
that are made on the command line.
"""

from django.contrib.auth.models import User
from django.core import signing
from django.db import transaction

from hermes_resume.accounts.models import Membership, Role
from pool.errors import ConflictError
from pool.models import Candidate

_SALT = "hermes_resume.accounts.first_account"
_LINK_SECONDS = 24 * 60 * 60


def first_account() -> User | None:
    return User.objects.filter(is_superuser=True).order_by("pk").first()


def set_up_path() -> str | None:
    return None if first_account() else f"/welcome/{signing.dumps(None, salt=_SALT)}"


def is_set_up_token(token: str) -> bool:
    try:
        signing.loads(token, salt=_SALT, max_age=_LINK_SECONDS)
    except signing.BadSignature:
        return False
    return first_account() is None


@transaction.atomic
def create_first_account(username: str, password: str) -> User:
    if first_account():
        raise ConflictError("The first account already exists. Sign in instead.")
    user = User.objects.create_superuser(username, password=password)
    adopt_local_candidates()
    return user


def adopt_local_candidates() -> None:
    """Make the first account an operator of each candidate that has nobody yet."""
    if user := first_account():
        for candidate in Candidate.objects.filter(memberships=None):
            Membership.objects.create(user=user, candidate=candidate, role=Role.OPERATOR)
