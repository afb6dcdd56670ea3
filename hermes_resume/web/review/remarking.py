"""Selecting something on a run's page, and saying what is wrong with it: at once, or gathered into a review."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from feedback.models import Feedback
from feedback.reviews.remarks import Remark
from hermes_resume.in_progress.reviews import UnsentReview
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.forms import RatingForm
from hermes_resume.web.pages import is_for_a_part, leave_for, refusals_on, with_query
from hermes_resume.web.review.page import remark_being_answered, resume_context, review_context, run_page_context
from hermes_resume.web.review.remarks.base import RemarkForm, Subject
from hermes_resume.web.review.remarks.catalogue import forms_for, sent_form
from hermes_resume.web.review.saving import save_at_once


@require_GET
def select(request: Request, run_id: UUID, kind: str) -> HttpResponse:
    return _panel(request, _subject(request, run_id, kind))


@require_POST
def send(request: Request, run_id: UUID, kind: str, slug: str) -> HttpResponse:
    subject = _subject(request, run_id, kind)
    form = sent_form(subject, slug, request.POST, request.GET.get("seen", ""))
    intent = request.POST.get("as_correction") or request.POST.get("vouched") or request.POST.get("do")
    if intent == "preview":
        return _preview(request, subject, form)
    if form.is_valid():
        with refusals_on(form):
            review, address = subject.review, form.address(subject)
            is_saved = kind == "ask" or form.is_a_page_edit or (intent == "save" and subject.is_printed_text)
            if intent != "gather" and is_saved and request.is_operator:
                return _save(request, subject, form)
            if intent != "gather":
                return _sent(request, subject, review.send_alone(form.remark(), address=address))
            typed = request.POST.copy()
            typed.pop("csrfmiddlewaretoken", None)
            review.add(form.remark(), address=address, typed=typed.urlencode())
            return _done(request, subject, "Added to your review.", clear="subject")
    return _panel(request, subject, form, status=422)


@require_POST
def rate(request: Request, run_id: UUID) -> HttpResponse:
    subject = _subject(request, run_id, "resume")
    form = RatingForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            remark = Remark(**form.cleaned_data)
            if request.POST.get("do") == "gather":
                subject.review.add(remark)
                return _done(request, subject, "Added to your review.", clear="rating")
            subject.review.send_alone(remark)
            return _done(request, subject, "Your remark is saved.", clear="rating")
    context = {"run": subject.run, "answering": subject.answering, "rating_form": form}
    return _part(request, subject, "review/rating.html", context, status=422)


@require_POST
def remove(request: Request, run_id: UUID, draft_id: int) -> HttpResponse:
    subject = _subject(request, run_id, "resume")
    subject.review.remove(draft_id)
    return _done(request, subject, "Removed from your review.")


@require_POST
def send_review(request: Request, run_id: UUID) -> HttpResponse:
    subject = _subject(request, run_id, "resume")
    return _sent(request, subject, subject.review.send(), clear="")


def _subject(request: Request, run_id: UUID, kind: str) -> Subject:
    run = run_for(request, run_id)
    if run.report is None:
        raise Http404
    review = UnsentReview(run, person(request))
    return Subject(run, run.report, kind, request.GET.get("id", ""), review, remark_being_answered(request, run))


def _part(
    request: Request, subject: Subject, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """One part of the page or, without JavaScript, the whole page around it."""
    if is_for_a_part(request):
        return render(request, template, context, status=status)
    whole = run_page_context(request, subject.run, subject.report) | context
    return render(request, "review/page.html", whole, status=status)


def _panel(
    request: Request, subject: Subject, sent: RemarkForm | None = None, status: int = 200, **extra: Any
) -> HttpResponse:
    forms = forms_for(subject) | ({sent.slug: sent} if sent else {})
    if sent:
        opened = sent.slug
    elif (opened := request.GET.get("open", "")) not in forms:
        # A reviewer mostly selects a line to see its source, and anything else to say its likeliest remark.
        is_looked_at = (subject.kind == "line" and not request.is_operator) or subject.is_settled_ask
        likeliest = "" if is_looked_at else next(iter(forms), "")
        opened = next((slug for slug, form in forms.items() if form.address(subject) in subject.gathered), likeliest)
    if not sent and opened in forms and request.GET.get("text"):
        # An offered text opens in the form, to be edited.
        forms[opened].initial["text"] = request.GET["text"]
    context = {
        "run": subject.run,
        "report": subject.report,
        "answering": subject.answering,
        "subject": subject,
        "answers": [item for item in subject.asks if f"{subject.kind}:{subject.id}" in item.ties],
        "forms": forms.values(),
        "opened": opened,
    }
    return _part(request, subject, "review/subject.html", context | extra, status)


def _preview(request: Request, subject: Subject, form: RemarkForm) -> HttpResponse:
    """The resume with the unsent remarks and this one. While this one is unfinished, with the others alone."""
    run, report = subject.run, subject.report
    context = None
    if form.is_valid():
        with refusals_on(form):
            remarks = [*subject.review.remarks(but=form.address(subject)), form.remark()]
            context = resume_context(subject.review, report, remarks, subject.answering)
    context = context or review_context(request, run, report)
    if is_for_a_part(request):
        return render(request, "review/previewed.html", context | {"form": form})
    return _panel(request, subject, form, preview=context["preview"], resume_html=context["resume_html"])


def _save(request: Request, subject: Subject, form: RemarkForm) -> HttpResponse:
    again = save_at_once(subject.review, form.remark(), address=form.address(subject))
    if subject.kind == "ask":
        messages.success(request, "Your answer is saved, for this job and later ones.")
        return leave_for(request, "run", again.id)
    since = str(subject.review.revision.number)
    if not is_for_a_part(request):
        return leave_for(request, "run", again.id, since=since)
    next_page = reverse("run", args=[again.id], query={"since": since})
    return render(request, "review/remaking.html", {"next_page": next_page})


def _sent(request: Request, subject: Subject, made: Sequence[Feedback], clear: str = "subject") -> HttpResponse:
    proposals = list(dict.fromkeys(remark.proposal_id for remark in made if remark.proposal_id))
    if not proposals:
        return _done(request, subject, "Your review is saved.", clear=clear)
    if not request.is_operator:
        count = f"{len(proposals)} proposal{pluralize(len(proposals))}"
        return _done(request, subject, f"Sent as {count}, for an operator to approve.", clear=clear)
    if len(proposals) == 1:
        return leave_for(request, "proposal", proposals[0])
    messages.success(request, "Your review is saved. Each kind of change in it waits here for your approval.")
    return leave_for(request, "inbox", request.candidate.slug)


def _done(request: Request, subject: Subject, message: str, clear: str = "") -> HttpResponse:
    """`clear` names the part whose form is finished with. Any other form keeps what is typed in it."""
    if not is_for_a_part(request):
        messages.success(request, message)
        answering = subject.answering and subject.answering.pk
        return redirect(with_query(reverse("run", args=[subject.run.id]), answering=answering))
    context = {"done": message, "clear": clear, "rating_form": RatingForm()}
    return render(request, "review/done.html", review_context(request, subject.run, subject.report) | context)
