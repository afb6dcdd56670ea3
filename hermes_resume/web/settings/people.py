"""Who has access to a candidate."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from hermes_resume.accounts import invitations, members
from hermes_resume.accounts.models import Role
from hermes_resume.web.access import Request, candidate_for, invitation_for, membership_for, person
from hermes_resume.web.forms import Form, LineField
from hermes_resume.web.pages import form_page, posted
from pool.errors import UserError

ROLES = {
    Role.REVIEWER: "Reviewer: reads resumes, adds postings and proposes changes",
    Role.OPERATOR: "Operator: also approves changes, edits the set-up and manages people",
}


class RoleForm(Form):
    role = forms.ChoiceField(choices=ROLES, initial=Role.REVIEWER, widget=forms.RadioSelect, label="Their role")


class InvitationForm(RoleForm):
    name = LineField(max_length=100, required=False, label="Who is it for? (optional)")
    field_order = ["name", "role"]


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
