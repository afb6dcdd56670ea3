"""Signing in, making an account from a link, and changing or resetting a password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from hermes_resume.accounts import invitations
from hermes_resume.accounts.first_account import create_first_account, is_set_up_token
from hermes_resume.accounts.links import user_for_link, user_for_reset
from hermes_resume.accounts.models import Invitation
from hermes_resume.accounts.permissions import visible_candidates
from hermes_resume.accounts.throttling import refuse_after_many_failures
from hermes_resume.web.access import Request, person
from hermes_resume.web.accounts.forms import ChangePasswordForm, NewAccountForm, ResetPasswordForm
from hermes_resume.web.errors import error_page, too_many_attempts
from hermes_resume.web.pages import form_page, posted


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "label_suffix": ""}

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        refuse_after_many_failures(request.META["REMOTE_ADDR"], timezone.now())
        return super().post(request, *args, **kwargs)


def start_session(request: HttpRequest, user: User, url_name: str = "home") -> HttpResponse:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return redirect(url_name)


@login_not_required
@require_GET
def sign_in_by_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    if user := user_for_link(user_id, token):
        return start_session(request, user)
    if request.user.is_authenticated:
        return redirect("home")
    return error_page(
        request, 403, "This link is spent", "A link signs you in once. Start the demo again for a new one."
    )


@login_not_required
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not is_set_up_token(token):
        message = "It works for one day, and only until the first account exists. Restart the server for a new one."
        return error_page(request, 403, "This link is spent", message, offer_sign_in=True)
    form = NewAccountForm(posted(request))
    if form.is_valid():
        user = create_first_account(form.cleaned_data["username"], form.cleaned_data["password1"])
        return start_session(request, user, "home" if visible_candidates(user).exists() else "new-candidate")
    return form_page(request, "accounts/welcome.html", form)


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, since chat and mail programs fetch links to preview them."""
    invitation = invitations.find_invitation(token, timezone.now())
    if invitation is None:
        message = "It has been used or withdrawn, or it has expired. Ask whoever sent it for a new one."
        return error_page(request, 403, "This link is spent", message, offer_sign_in=True)
    if request.user.is_authenticated:
        return _join_as_signed_in(request, invitation)
    form = NewAccountForm(posted(request))
    if not form.is_valid():
        return form_page(request, "accounts/join.html", form, invitation=invitation)
    user = form.save(commit=False)
    invitations.accept(invitation, user)
    return start_session(request, user)


def _join_as_signed_in(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    if request.method == "POST":
        invitations.accept(invitation, person(request))
        return redirect("jobs", invitation.candidate.slug)
    context = {"invitation": invitation, "is_member": invitations.has_nothing_to_gain(person(request), invitation)}
    return render(request, "accounts/join.html", context)


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    return too_many_attempts(request, f"Wait {seconds // 60} minutes, then try again.", seconds)


_CHANGED = "Your password is changed, and you are signed out everywhere else."


@require_http_methods(["GET", "POST"])
def change(request: Request) -> HttpResponse:
    form = ChangePasswordForm(person(request), posted(request))
    if not form.is_valid():
        return form_page(request, "accounts/password.html", form)
    update_session_auth_hash(request, form.save())
    messages.success(request, _CHANGED)
    return redirect("home")


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def reset(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = user_for_reset(user_id, token)
    if user is None:
        message = "It works once, for a day. Ask whoever runs this server for a new one."
        return error_page(request, 403, "This link is spent", message, offer_sign_in=True)
    form = ResetPasswordForm(user, posted(request))
    if not form.is_valid():
        return form_page(request, "accounts/reset.html", form, username=user.username)
    reply = start_session(request, form.save())
    messages.success(request, _CHANGED)
    return reply
