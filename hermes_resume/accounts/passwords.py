"""Links that set a new password. The server sends no mail, so only its command line makes them."""

from axes.utils import reset as lift_lock_out
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator

from pool.errors import UserError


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
