"""The review queue, and signing off on the way through it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_GET, require_POST

from feedback.reviews import signing
from hermes_resume.accounts.permissions import visible_candidates
from hermes_resume.jobs.listing import next_in_queue, review_queue
from hermes_resume.jobs.models import Pile
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import out_of_date_among
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.forms import ReasonForm
from hermes_resume.web.pages import form_page, page_of


@require_GET
def home(request: Request) -> HttpResponse:
    candidates = {candidate.id: candidate for candidate in visible_candidates(person(request)).order_by("name")}
    if not candidates:
        return redirect("new-candidate")
    pile = Pile.SKIPPED if request.GET.get("view") == Pile.SKIPPED else Pile.RESUMES
    page = page_of(request, review_queue(person(request), candidates, pile))
    for posting in page:
        posting.candidate = candidates[posting.candidate_id]
    context = {
        "page": page,
        "pile": pile,
        "out_of_date": out_of_date_among(page),
        "candidates": list(candidates.values()),
        "skips_wait": not page and review_queue(person(request), candidates, Pile.SKIPPED).exists(),
    }
    return render(request, "jobs/queue.html", context)


@require_GET
def next_job(request: Request, run_id: UUID) -> HttpResponse:
    return _go_on(request, run_for(request, run_id))


@require_POST
def accept(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    signing.accept(run, person(request))
    return _signed(request, run, "You accepted {}.")


@require_POST
def send_back(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    form = ReasonForm(request.POST)
    if not form.is_valid():
        return form_page(request, "jobs/form.html", form, run=run, heading="Send back", button="Send back")
    signing.send_back(run, person(request), form.cleaned_data["reason"])
    return _signed(request, run, "You sent back {}.")


@require_POST
def agree(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    signing.agree_with_skip(run, person(request))
    return _signed(request, run, "You agreed to skip {}.")


@require_POST
def withdraw(request: Request, run_id: UUID) -> HttpResponse:
    signing.withdraw(run_for(request, run_id), person(request))
    return redirect("run", run_id)


def _signed(request: Request, run: Run, sentence: str) -> HttpResponse:
    """The notice links back, for downloading the PDF or for a change of mind."""
    name = " at ".join(filter(None, (run.posting.title or "this job", run.posting.company_name)))
    link = format_html('<a href="{}">{}</a>', reverse("run", args=[run.id]), name)
    messages.success(request, format_html(sentence, link))
    return _go_on(request, run)


def _go_on(request: Request, run: Run) -> HttpResponse:
    candidate_ids = list(visible_candidates(person(request)).values_list("pk", flat=True))
    following = next_in_queue(person(request), candidate_ids, run)
    return redirect("run", following.latest_run_id) if following else redirect("home")
