"""The set-up's overview, profile, policy and evidence, and the complete resume."""

from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from feedback.history.reruns import held_for_confirming
from hermes_resume.engine.values.chronology import jobs_newest_first
from hermes_resume.runs.complete import complete_progress, current_complete, request_complete
from hermes_resume.runs.download import complete_response
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.pages import posted
from hermes_resume.web.setup import policy, profile
from hermes_resume.web.setup.evidence import NewEntry
from hermes_resume.web.setup.page import SetupPage
from hermes_resume.web.setup.parts import cards
from hermes_resume.web.setup.placing import name_of
from hermes_resume.web.setup.upload import Upload
from pool.answering import lines_to_ask
from pool.confirming import open_doubts
from pool.revisions import current_revision
from pool.schema.evidence import Doubt
from pool.schema.inputs import Inputs
from pool.schema.sections import SECTIONS


@require_GET
def overview(request: Request, slug: str) -> HttpResponse:
    revision = current_revision(candidate_for(request, slug))
    inputs = revision.inputs
    context = {
        "revision": revision,
        "inputs": inputs,
        "fact_count": sum(1 for _ in inputs.placed_facts()),
        "skill_count": sum(map(len, inputs.profile.skills.provable.values())),
        "lesson_count": sum(not lesson.retired for lesson in inputs.policy.lessons),
    }
    return render(request, "setup/overview.html", context)


def edit_profile(request: Request, slug: str) -> HttpResponse:
    page = SetupPage(request, slug)
    return page.respond("setup/cards.html", heading="Profile", cards=cards(profile.PARTS, page.setup))


def edit_policy(request: Request, slug: str) -> HttpResponse:
    page = SetupPage(request, slug)
    return page.respond("setup/cards.html", heading="Policy", cards=cards(policy.PARTS, page.setup))


def evidence(request: Request, slug: str) -> HttpResponse:
    page = SetupPage(request, slug)
    inputs = page.base.inputs
    others = [entry for kind in SECTIONS for entry in inputs.entries if entry.type == kind and not entry.is_job]
    answers = [(answer, list(filter(None, map(inputs.find_fact, answer.facts)))) for answer in inputs.answers]
    return page.respond(
        "setup/evidence.html",
        entries=[*jobs_newest_first(inputs.entries), *others],
        answers=answers,
        doubts=shown_doubts(inputs),
        held=0 if lines_to_ask(inputs) else held_for_confirming(page.base.candidate).count(),
    )


def entry(request: Request, slug: str, entry_id: str) -> HttpResponse:
    page = SetupPage(request, slug)
    entries = [entry for entry in page.base.inputs.entries if entry.id == entry_id]
    if not entries and "saved" in request.GET:
        # The save removed this very entry.
        return redirect(f"{page.url('setup-evidence')}?{request.GET.urlencode()}")
    if not entries:
        raise Http404
    return page.respond("setup/evidence.html", entries=entries, is_one_entry=True)


def new_entry(request: Request, slug: str) -> HttpResponse:
    page = SetupPage(request, slug, only_adds=True)
    form = NewEntry(posted(request), page.setup)
    if page.submit(form):
        return page.leave(page.url("setup-entry", form.node["id"]))
    return page.show("setup/new_entry.html")


def upload(request: Request, slug: str) -> HttpResponse:
    page = SetupPage(request, slug, only_adds=True)
    if page.submit(Upload(posted(request), page.setup, request.FILES)):
        return page.leave(page.url("setup-evidence"))
    return page.show("setup/upload.html")


@require_http_methods(["GET", "POST"])
def complete(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    if request.method == "POST":
        request_complete(candidate)
        return redirect("complete", slug)
    # The task is read first: if it finishes in between, its resume is found.
    is_waiting, error = complete_progress(candidate)
    context = {"is_waiting": is_waiting, "error": error, "made": current_complete(candidate).defer("pdf").first()}
    return render(request, "setup/complete_resume.html", context)


@require_GET
def complete_waiting(request: Request, slug: str) -> HttpResponse:
    is_waiting, _ = complete_progress(candidate_for(request, slug))
    return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()


@require_GET
def complete_file(request: Request, slug: str) -> HttpResponse:
    stored = current_complete(candidate_for(request, slug)).first()
    return complete_response(stored) if stored else redirect("complete", slug)


class ShownDoubt(NamedTuple):
    doubt: Doubt
    subject: str
    # The form that changes the value. The profile's forms are on a page of their own.
    key: str


def shown_doubts(inputs: Inputs) -> list[ShownDoubt]:
    owners = {}
    for entry in inputs.entries:
        owners[entry.id] = (name_of(entry, entry.roles[0]), f"entry.{entry.id}")
        owners |= {role.id: (name_of(entry, role), f"role.{role.id}") for role in entry.roles}
    return [
        ShownDoubt(doubt, *owners.get(doubt.about, ("Profile" if doubt.field else "The resume", "")))
        for doubt in open_doubts(inputs)
    ]
