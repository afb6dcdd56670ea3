"""Who has access to a candidate."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from hermes_resume.accounts import invitations, members
from hermes_resume.accounts.models import Invitation
from hermes_resume.web.access import Request, candidate_for, invitation_for, membership_for, person
from hermes_resume.web.accounts.forms import InvitationForm, NewAccountForm, RoleForm
from hermes_resume.web.accounts.views import start_session
from hermes_resume.web.errors import error_page
from hermes_resume.web.pages import form_page, posted
from pool.errors import UserError


@never_cache
@require_http_methods(["GET", "POST"])
def people(request: Request, slug: str) -> HttpResponse:
    """A POST makes an invitation. Its link is in this reply and nowhere else, so there is no redirect."""
    candidate = candidate_for(request, slug, operator=request.method == "POST")
    now = timezone.now()
    form, link = InvitationForm(posted(request)), ""
    if form.is_valid():
        token = invitations.invite(candidate, made_by=person(request), now=now, **form.cleaned_data)
        path = reverse("join", args=[token])
        form, link = InvitationForm(), request.build_absolute_uri(settings.PUBLIC_URL + path)
    memberships = list(candidate.memberships.select_related("user").order_by("role", "user__username"))
    return form_page(
        request,
        "settings/people.html",
        form,
        link=link,
        days=invitations.LIFETIME.days,
        memberships=memberships,
        has_one_operator=sum(membership.role == "operator" for membership in memberships) == 1,
        invitations=invitations.open_invitations(now).filter(candidate=candidate),
    )


@require_POST
def change_role(request: Request, slug: str, membership_id: int) -> HttpResponse:
    membership = membership_for(request, slug, membership_id)
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise UserError("Choose reviewer or operator.")
    members.change_role(membership, form.cleaned_data["role"])
    messages.success(request, f"{membership.user.username} now has the {form.cleaned_data['role']} role.")
    return redirect("settings", slug)


@require_POST
def remove(request: Request, slug: str, membership_id: int) -> HttpResponse:
    membership = membership_for(request, slug, membership_id)
    members.remove(membership, timezone.now())
    if membership.user == request.user:
        messages.success(request, f"You have left {request.candidate.name}.")
        return redirect("home")
    messages.success(request, f"{membership.user.username} is removed, and their keys no longer work.")
    return redirect("settings", slug)


@require_POST
def withdraw(request: Request, slug: str, invitation_id: UUID) -> HttpResponse:
    invitation_for(request, slug, invitation_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("settings", slug)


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
