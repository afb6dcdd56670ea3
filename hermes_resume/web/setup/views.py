from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from hermes_resume.engine.chronology import jobs_newest_first
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.pages import posted
from hermes_resume.web.setup import policy, profile
from hermes_resume.web.setup.doubts import shown_doubts
from hermes_resume.web.setup.evidence import NewEntry
from hermes_resume.web.setup.parts import cards
from hermes_resume.web.setup.upload import Upload
from hermes_resume.web.setup.visit import Visit
from pool.revisions import current_revision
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
    visit = Visit(request, slug)
    return visit.respond("setup/cards.html", heading="Profile", cards=cards(profile.PARTS, visit.sheet))


def edit_policy(request: Request, slug: str) -> HttpResponse:
    visit = Visit(request, slug)
    return visit.respond("setup/cards.html", heading="Policy", cards=cards(policy.PARTS, visit.sheet))


def evidence(request: Request, slug: str) -> HttpResponse:
    visit = Visit(request, slug)
    inputs = visit.base.inputs
    others = [entry for kind in SECTIONS for entry in inputs.entries if entry.type == kind and not entry.is_job]
    answers = [(answer, list(filter(None, map(inputs.find_fact, answer.facts)))) for answer in inputs.answers]
    return visit.respond(
        "setup/evidence.html",
        entries=[*jobs_newest_first(inputs.entries), *others],
        answers=answers,
        doubts=shown_doubts(inputs),
    )


def entry(request: Request, slug: str, entry_id: str) -> HttpResponse:
    visit = Visit(request, slug)
    entries = [entry for entry in visit.base.inputs.entries if entry.id == entry_id]
    if not entries and "saved" in request.GET:
        # The save removed this very entry.
        return redirect(f"{visit.url('setup-evidence')}?{request.GET.urlencode()}")
    if not entries:
        raise Http404
    return visit.respond("setup/evidence.html", entries=entries, is_one_entry=True)


def new_entry(request: Request, slug: str) -> HttpResponse:
    visit = Visit(request, slug, only_adds=True)
    form = NewEntry(posted(request), visit.sheet)
    if visit.submit(form):
        return visit.leave(visit.url("setup-entry", form.node["id"]))
    return visit.page("setup/new_entry.html")


def upload(request: Request, slug: str) -> HttpResponse:
    visit = Visit(request, slug, only_adds=True)
    if visit.submit(Upload(posted(request), visit.sheet, request.FILES)):
        return visit.leave(visit.url("setup-evidence"))
    return visit.page("setup/upload.html")
