from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from hermes_resume.accounts.passwords import user_for_reset
from hermes_resume.web.access import Request, person
from hermes_resume.web.forms.accounts import ChangePasswordForm, ResetPasswordForm
from hermes_resume.web.pages import form_page, posted
from hermes_resume.web.views.accounts import start_session
from hermes_resume.web.views.errors import error_page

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
