"""Links that sign a person in once, with no password."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator


class _SignInTokens(PasswordResetTokenGenerator):
    """A token covers the time of the last sign-in, so using it spends it."""

    key_salt = "hermes_resume.accounts.sign_in_links"


_tokens = _SignInTokens()


def sign_in_path(user: User) -> str:
    return f"/sign-in/{user.pk}/{_tokens.make_token(user)}"


def user_for_link(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if _tokens.check_token(user, token) else None
