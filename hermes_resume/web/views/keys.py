from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from hermes_resume.accounts import keys
from hermes_resume.accounts.permissions import scopes_offered, visible_keys
from hermes_resume.web.access import Request, candidate_for, key_for, person
from hermes_resume.web.forms.accounts import KeyForm
from hermes_resume.web.pages import form_page, posted


@never_cache
@require_http_methods(["GET", "POST"])
def list_keys(request: Request, slug: str) -> HttpResponse:
    """A POST makes a key. It is in this reply and nowhere else, so there is no redirect."""
    candidate, user = candidate_for(request, slug), person(request)
    scopes = scopes_offered(user, candidate)
    form, token = KeyForm(posted(request), scopes), ""
    if form.is_valid():
        token = keys.create_key(candidate, made_by=user, **form.cleaned_data)
        form = KeyForm(None, scopes)
    listed = visible_keys(user, candidate).select_related("made_by").order_by("-created_at")
    return form_page(request, "settings/keys.html", form, token=token, keys=listed)


@require_POST
def revoke(request: Request, slug: str, key_id: UUID) -> HttpResponse:
    keys.revoke(key_for(request, slug, key_id), timezone.now())
    messages.success(request, "That key no longer works.")
    return redirect("keys", slug)
