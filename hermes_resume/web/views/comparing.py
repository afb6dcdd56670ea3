from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from feedback.history.causes import explain_revisions, explain_runs, finished_runs, run_before
from hermes_resume.web.access import Request, candidate_for, run_for
from hermes_resume.web.forms.deciding import RevisionPairForm
from hermes_resume.web.pages import form_page
from pool.revisions import current_revision


@require_GET
def runs(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    choices = {str(choice.pk): choice for choice in finished_runs(run.posting)}
    # The chooser sends both sides, since a form can't change its own path without a script.
    try:
        new = choices[request.GET["run"]] if "run" in request.GET else run
        old = choices[request.GET["with"]] if "with" in request.GET else run_before(new)
    except KeyError:
        raise Http404 from None
    old = old or next((choice for choice in reversed(choices.values()) if choice != new), None)
    changes = explain_runs(old, new) if old and new.finished_at else None
    context = {"old": old, "new": new, "choices": choices.values(), "changes": changes}
    return render(request, "history/compare_runs.html", context)


@require_GET
def revisions(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    newest = current_revision(candidate).number
    form = RevisionPairForm({"old": max(1, newest - 1), "new": newest, **request.GET.dict()}, newest=newest)
    if not form.is_valid():
        return form_page(request, "history/compare_revisions.html", form)
    old, new = (candidate.revisions.get(number=form.cleaned_data[side]) for side in ("old", "new"))
    changes = explain_revisions(old, new)
    return form_page(request, "history/compare_revisions.html", form, old=old, new=new, changes=changes)
