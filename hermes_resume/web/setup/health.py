"""The Health tab: what would strengthen the evidence, and an interview about the asks that nothing yet shows."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods

from hermes_resume.engine.advice import interview
from hermes_resume.engine.advice.health import AsksExcerpt, ReportExcerpt, Topic, advice_topics, was_in_reach
from hermes_resume.engine.advice.interview import InterviewQuestion, JobAsks
from hermes_resume.engine.select.impact import states_outcome
from hermes_resume.jobs.models import BEST_FIT, Shelf
from hermes_resume.language.likeness import available_likeness, likeness_named
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms import Form, LineField
from hermes_resume.web.pages import form_page, posted, refusals_on
from hermes_resume.web.setup.editable import EditableSetup, row_names
from pool.edits import AddFact, AnswerAsk, ConfirmLines, Edit, bind
from pool.ids import line_key
from pool.models import Candidate
from pool.revisions import apply_edits, current_revision
from pool.schema.inputs import Inputs

_PROMPT = "Can you add how big it was, or what came of it? If there is nothing to add, save it again as it is."
RECENT_JOBS = 50
# Each one's report is parsed, so a watched board's thousands of jobs would hold up the page for seconds.
MOST_JOBS_ASKED_ABOUT = 200
FIRST_QUESTIONS = 3


@require_GET
def show(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    recent = candidate.postings.select_related("latest_run").defer("value_json").order_by("-created_at")[:RECENT_JOBS]
    runs = (posting.latest_run for posting in recent)
    reports = [ReportExcerpt.model_validate_json(run.report_json) for run in runs if run and run.report_json]
    inputs = current_revision(candidate).inputs
    topics = advice_topics(inputs, reports, timezone.localdate())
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


class InterviewForm(Form):
    """It carries the wordings that were shown, since the questions may be grouped otherwise by the time it is sent."""

    asks = forms.MultipleChoiceField(error_messages={"required": "Tick at least one wording to answer for."})
    has = forms.ChoiceField(choices=[("yes", "Yes"), ("no", "No")])
    facts = forms.MultipleChoiceField(required=False)
    other = forms.ChoiceField(required=False, label="Another line")
    text = LineField(
        rows=3,
        required=False,
        max_length=1000,
        label="What did you do?",
        help_text="Start with the verb. How big was it: how many, how much, how often? What came of it?",
    )
    role = forms.ChoiceField(required=False, label="Where?")
    without_line = forms.BooleanField(required=False)
    prompted = forms.BooleanField(required=False)

    def __init__(self, data: Any, inputs: Inputs, shown: Sequence[str], initial: dict[str, Any]) -> None:
        super().__init__(data, initial={"asks": shown, **initial})
        self.inputs = inputs
        facts = [(placed.fact.id, placed.fact.text) for placed in inputs.placed_facts() if not placed.fact.hidden]
        roles = [
            (role.id, ", ".join(filter(None, (role.title, entry.label))))
            for entry in inputs.entries
            for role in entry.roles
        ]
        choices = {
            "asks": [(quote, quote) for quote in shown],
            "facts": facts,
            "other": [("", "None"), *facts],
            "role": [("", "Choose a job or project"), *roles],
        }
        for name, offered in choices.items():
            self.fields[name].choices = offered  # type: ignore[attr-defined]

    @property
    def has_prompted(self) -> bool:
        return bool(self.data.get("prompted")) or self.has_error("text", "prompt")

    def clean(self) -> None:
        said = self.cleaned_data
        if self.errors:
            return
        has_line = said["facts"] or said["other"] or said["text"]
        if said["has"] == "no":
            if has_line:
                self.add_error(None, "You chose or wrote a line. Save it as a yes, or clear it to say no.")
        elif not has_line and not said["without_line"]:
            self.add_error(None, "Tick a line that shows it, or write a new one.")
        elif said["text"]:
            if not said["role"]:
                self.add_error("role", "Say where you did it.")
            if not said["prompted"] and not states_outcome(said["text"]):
                self.add_error("text", forms.ValidationError(_PROMPT, "prompt"))

    def edits(self) -> list[Edit]:
        said = self.cleaned_data
        edits: list[Edit] = []
        facts = [*said["facts"], *filter(None, [said["other"]])]
        if said["text"]:
            (new,) = bind([AddFact(role=said["role"], text=said["text"])], self.inputs)
            assert isinstance(new, AddFact)
            facts.insert(0, new.id)
            edits.append(AddFact(role=new.role, text=new.text, id=new.id))
            if not self.inputs.is_confirmed(new.text):
                edits.append(ConfirmLines(lines=(line_key(new.text),)))
        return [*edits, *(AnswerAsk(ask=ask, has=said["has"] == "yes", facts=tuple(facts)) for ask in said["asks"])]


def active_jobs(candidate: Candidate) -> list[JobAsks]:
    """Those that an answer could still help, best fit first."""
    jobs = candidate.postings.filter(shelf=Shelf.ACTIVE, stage="", latest_run__finished_at__isnull=False)
    rows = jobs.order_by(*BEST_FIT).values_list("latest_run", "title", "company_name", "latest_run__report_json")
    found = []
    for run, title, company, report_json in rows[:MOST_JOBS_ASKED_ABOUT]:
        report = AsksExcerpt.model_validate_json(report_json)
        if was_in_reach(report):
            found.append(JobAsks(str(run), title, company, report.asks))
    return found


def open_questions(inputs: Inputs, jobs: Sequence[JobAsks]) -> list[InterviewQuestion]:
    return interview.questions(inputs, jobs, likeness_named(available_likeness()), timezone.localdate()) if jobs else []


@require_http_methods(["GET", "POST"])
def ask(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    inputs = current_revision(candidate).inputs
    skipped = _number(request, "skipped")
    shown = request.POST.getlist("shown")[: interview.MOST_WORDINGS]
    form = InterviewForm(posted(request), inputs, shown, {})
    if form.is_valid():
        with refusals_on(form):
            reason = f"Answer “{form.cleaned_data['asks'][0]}”"
            saved = apply_edits(candidate, form.edits(), author=person(request).username, reason=reason)
            return redirect(f"{request.path}?skipped={skipped}&saved={saved.number}")

    jobs = active_jobs(candidate)
    question = next(iter(open_questions(inputs, jobs)[skipped:]), None)
    quotes = [wording.ask.quote for wording in question.wordings] if question else []
    if not form.is_bound:
        shown = quotes
        notes = (line for line in interview.usable_notes(inputs) if line.item.id == request.GET.get("note"))
        form = InterviewForm(None, inputs, shown, next(({"text": n.item.text, "role": n.role.id} for n in notes), {}))
    likeness = likeness_named(available_likeness())
    facts, offered_notes = interview.closest_lines(inputs, shown, jobs, likeness) if shown else ([], [])
    return form_page(
        request,
        "setup/health/interview.html",
        form,
        question=question if shown == quotes else None,
        shown=shown,
        facts=facts,
        notes=offered_notes,
        skipped=skipped,
        **_last_answer(request, jobs),
    )


def _last_answer(request: Request, jobs: Sequence[JobAsks]) -> dict[str, Any]:
    saved = request.candidate.revisions.filter(number=_number(request, "saved")).first()
    if saved is None or saved.parent is None:
        return {}
    return {"saved": saved, "improved": interview.improvements(saved.parent.inputs, saved.inputs, jobs)}


def _number(request: Request, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 9 else 0
