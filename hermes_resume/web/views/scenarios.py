from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET, require_POST

from feedback import scenarios
from hermes_resume.engine.read.markup import plain_lines
from hermes_resume.runs.download import download_headers
from hermes_resume.web.access import Request, candidate_for, person, scenario_for
from hermes_resume.web.checklist import fact_texts
from hermes_resume.web.forms.scenarios import ABSENT_FACT, ExpectationForm, ImportForm, NewScenarioForm
from hermes_resume.web.pages import form_page, posted, refusals_on
from hermes_resume.web.paging import page_of
from pool.revisions import current_revision


@require_GET
def listing(request: Request, slug: str) -> HttpResponse:
    candidate, retired = candidate_for(request, slug), "retired" in request.GET
    page = page_of(request, scenarios.listed(candidate, retired=retired))
    context = {"page": page, "retired": retired, "summary": scenarios.summary_of(candidate)}
    return render(request, "scenarios/list.html", context)


def new(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = NewScenarioForm(posted(request), current_revision(candidate).inputs)
    if form.is_valid():
        with refusals_on(form):
            try:
                scenarios.add_posting(candidate, form.posting(), form.expectation(), author=person(request).username)
            except scenarios.AlreadyAScenarioError as error:
                form.add_error(None, str(error))
                return form_page(request, "scenarios/new.html", form, known=error.scenario)
            messages.success(request, "Added. Waiting proposals will be tested on it.")
            return redirect("scenarios", slug)
    return form_page(request, "scenarios/new.html", form)


def upload(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            count = scenarios.import_upload(candidate, file.read(), file.name, author=person(request).username)
            messages.success(request, f"Imported {count} scenario{pluralize(count)}.")
            return redirect("scenarios", slug)
    return form_page(request, "scenarios/import.html", form)


@require_GET
def export(request: Request, slug: str) -> HttpResponse:
    text = scenarios.export_scenarios(candidate_for(request, slug, operator=True))
    return HttpResponse(text, content_type="application/jsonl", headers=download_headers(f"{slug}-scenarios.jsonl"))


def show(request: Request, scenario_id: UUID) -> HttpResponse:
    """A POST replaces what it expects."""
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
        "scenarios/scenario.html",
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
