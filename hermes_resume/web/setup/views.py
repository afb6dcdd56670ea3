"""Open doubts, as the set-up shows them."""

from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from hermes_resume.engine.advice.health import ReportExcerpt, Topic, pool_health
from hermes_resume.engine.values.chronology import jobs_newest_first
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.pages import posted
from hermes_resume.web.setup import policy, profile
from hermes_resume.web.setup.editable import EditableSetup, row_names
from hermes_resume.web.setup.evidence import NewEntry
from hermes_resume.web.setup.interview import active_jobs, open_questions
from hermes_resume.web.setup.page import SetupPage
from hermes_resume.web.setup.parts import cards
from hermes_resume.web.setup.placing import name_of
from hermes_resume.web.setup.upload import Upload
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


RECENT_JOBS = 50
FIRST_QUESTIONS = 3


@require_GET
def health(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    recent = candidate.postings.select_related("latest_run").defer("value_json").order_by("-created_at")[:RECENT_JOBS]
    runs = (posting.latest_run for posting in recent)
    reports = [ReportExcerpt.model_validate_json(run.report_json) for run in runs if run and run.report_json]
    inputs = current_revision(candidate).inputs
    topics = pool_health(inputs, reports, timezone.localdate())
    context = {
        "topics": [_with_row_names(topic, inputs) if topic.name == "certificates" else topic for topic in topics],
        "questions": open_questions(inputs, active_jobs(candidate))[:FIRST_QUESTIONS],
        "jobs_read": len(reports),
        "has_entries": bool(inputs.entries),
    }
    return render(request, "setup/health/page.html", context)


def _with_row_names(topic: Topic, inputs: Inputs) -> Topic:
    """The advice knows a certificate by its position, and the profile's page by its content."""
    names = row_names("certification", EditableSetup(inputs).rows("certification"))
    return topic._replace(findings=[found._replace(item_id=names[int(found.item_id)]) for found in topic.findings])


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
