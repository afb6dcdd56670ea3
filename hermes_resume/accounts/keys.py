import hashlib
import secrets
from datetime import datetime

from django.contrib.auth.models import User

from hermes_resume.accounts.models import ApiKey
from pool.models import Candidate


def digest(token: str) -> str:
    """What is stored in place of a secret. Tokens are long and random, so a slow hash would add nothing."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def create_key(candidate: Candidate, scope: str, *, made_by: User | None = None, name: str = "") -> str:
    """Return the key itself, which can't be had again."""
    token = f"hr_{secrets.token_urlsafe(32)}"
    ApiKey.objects.create(
        candidate=candidate, made_by=made_by, name=name, scope=scope, prefix=token[:9], digest=digest(token)
    )
    return token


def authenticate(token: str) -> ApiKey | None:
    return ApiKey.objects.select_related("candidate", "made_by").filter(digest=digest(token), revoked_at=None).first()


def revoke(key: ApiKey, now: datetime) -> None:
    ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=now)
