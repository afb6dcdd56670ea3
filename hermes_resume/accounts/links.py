"""Links that sign a person in, or set a new password, once."""

from axes.utils import reset as lift_lock_out
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator

from pool.errors import UserError


class _SignInTokens(PasswordResetTokenGenerator):
    """A token covers the time of the last sign-in, so using it spends it."""

    key_salt = "hermes_resume.accounts.links"


_tokens = _SignInTokens()


def sign_in_path(user: User) -> str:
    return f"/sign-in/{user.pk}/{_tokens.make_token(user)}"


def user_for_link(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if _tokens.check_token(user, token) else None


def start_reset(username: str) -> str:
    """Lift any lock-out and return the link's path. A new password or a sign-in spends it."""
    accounts = User.objects.filter(is_active=True)
    user = accounts.filter(username__iexact=User.normalize_username(username)).first()
    if user is None:
        known = ", ".join(accounts.order_by("username").values_list("username", flat=True)) or "none yet"
        raise UserError(f"There is no account “{username}”. The accounts are: {known}.")
    lift_lock_out(username=user.username)
    return f"/reset/{user.pk}/{default_token_generator.make_token(user)}"


def user_for_reset(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None
