"""The postings that changes are tested on: listing, adding, importing and retiring them."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.utils.text import Truncator
from django.views.decorators.http import require_GET, require_POST

from feedback.evaluation import scenarios
from feedback.evaluation.judging.scenario import Expectation
from hermes_resume.engine.posting.markup import plain_lines
from hermes_resume.runs.download import download_headers
from hermes_resume.web.access import Request, candidate_for, person, scenario_for
from hermes_resume.web.forms import Form
from hermes_resume.web.jobs.forms import PastedPostingForm
from hermes_resume.web.pages import form_page, page_of, posted, refusals_on
from hermes_resume.web.proposals.cases import fact_texts
from pool.revisions import current_revision
from pool.schema.inputs import Inputs

MAX_IMPORT_BYTES = 20_000_000
ABSENT_FACT = "A fact that isn't in the evidence now"


class ExpectationForm(Form):
    decision = forms.ChoiceField(
        label="This job should",
        choices=[("pass", "Get a resume"), ("skip", "Be skipped")],
        initial="pass",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, inputs: Inputs, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        facts = [(placed.fact.id, Truncator(placed.fact.text).chars(140)) for placed in inputs.placed_facts()]
        # Without a box of its own, a wish for a fact that is waiting for approval would be lost on saving.
        absent = {*self.initial.get("shows", ()), *self.initial.get("omits", ())}.difference(dict(facts))
        facts += [(fact, ABSENT_FACT) for fact in sorted(absent)]
        for name, label in (("shows", "Its resume should show"), ("omits", "Its resume should leave out")):
            self.fields[name] = forms.MultipleChoiceField(
                label=label, required=False, choices=facts, widget=forms.CheckboxSelectMultiple
            )

    def clean(self) -> None:
        shows, omits = (set(self.cleaned_data.get(name, ())) for name in ("shows", "omits"))
        if shows & omits:
            raise forms.ValidationError("A fact can't be both shown and left out.")
        if (shows or omits) and self.cleaned_data.get("decision") == "skip":
            raise forms.ValidationError("A skipped job has no resume. Untick the facts, or let it get one.")

    def expectation(self) -> Expectation:
        return Expectation.model_validate({name: self.cleaned_data[name] for name in ("decision", "shows", "omits")})


class NewScenarioForm(ExpectationForm, PastedPostingForm):
    def posting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in PastedPostingForm.base_fields]


class ImportForm(Form):
    file = forms.FileField(
        label="Scenarios file",
        help_text="JSON Lines, as an export writes them. A posting that is here already takes the file's expectation, "
        "and is restored if it was retired.",
        widget=forms.FileInput({"accept": ".jsonl"}),
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > MAX_IMPORT_BYTES:
            raise forms.ValidationError(f"Import up to {MAX_IMPORT_BYTES // 1_000_000} MB at a time.")
        return self.cleaned_data["file"]


@require_GET
def listing(request: Request, slug: str) -> HttpResponse:
    candidate, retired = candidate_for(request, slug), "retired" in request.GET
    page = page_of(request, scenarios.listed(candidate, retired=retired))
    context = {"page": page, "retired": retired, "summary": scenarios.summary_of(candidate)}
    return render(request, "insights/scenarios/list.html", context)


def new(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = NewScenarioForm(posted(request), current_revision(candidate).inputs)
    if form.is_valid():
        with refusals_on(form):
            try:
                scenarios.add_posting(candidate, form.posting(), form.expectation(), author=person(request).username)
            except scenarios.AlreadyAScenarioError as error:
                form.add_error(None, str(error))
                return form_page(request, "insights/scenarios/new.html", form, known=error.scenario)
            messages.success(request, "Added. Waiting proposals will be tested on it.")
            return redirect("scenarios", slug)
    return form_page(request, "insights/scenarios/new.html", form)


def upload(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            count = scenarios.import_upload(candidate, file.read(), file.name, author=person(request).username)
            messages.success(request, f"Imported {count} scenario{pluralize(count)}.")
            return redirect("scenarios", slug)
    return form_page(request, "insights/scenarios/import.html", form)


@require_GET
def export(request: Request, slug: str) -> HttpResponse:
    text = scenarios.export_scenarios(candidate_for(request, slug, operator=True))
    return HttpResponse(text, content_type="application/jsonl", headers=download_headers(f"{slug}-scenarios.jsonl"))


def show(request: Request, scenario_id: UUID) -> HttpResponse:
    """Shows a scenario; a POST replaces what is expected of it."""
    scenario = scenario_for(request, scenario_id, operator=request.method == "POST")
    inputs = current_revision(scenario.candidate).inputs
    initial = {"decision": scenario.decision or "pass", "shows": scenario.shows, "omits": scenario.omits}
    form = ExpectationForm(posted(request), inputs, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            scenarios.set_expectation(scenario, form.expectation(), author=person(request).username)
            messages.success(request, "Saved. It stays retired." if scenario.retired_at else "Saved.")
            return redirect("scenario", scenario.pk)
    texts = fact_texts(inputs)
    return form_page(
        request,
        "insights/scenarios/scenario.html",
        form,
        scenario=scenario,
        shown=[texts.get(fact, ABSENT_FACT) for fact in scenario.shows],
        omitted=[texts.get(fact, ABSENT_FACT) for fact in scenario.omits],
        statements=scenario.statements.select_related("feedback").order_by("pk"),
        posting_text="\n".join(line.text for line in plain_lines(scenario.posting.job_description)),
    )


@require_POST
def set_retired(request: Request, scenario_id: UUID, *, retired: bool) -> HttpResponse:
    scenario = scenario_for(request, scenario_id, operator=True)
    scenarios.set_retired(scenario, retired, author=person(request).username)
    messages.success(request, "Retired. No proposal is tested on it any more." if retired else "Restored.")
    return redirect("scenario", scenario.pk)
