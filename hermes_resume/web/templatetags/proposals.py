"""Tags that say what changed since a run, and which resumes a change leaves out of date."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.utils import timezone

from feedback.history.causes import explain_runs, run_before
from feedback.history.fact_history import sent_with, unsent_with, withdrawn_by
from feedback.history.replay import would_change
from hermes_resume.in_progress.reruns import rerun_state
from hermes_resume.runs.models import Run
from pool.edits import Edit
from pool.models import Revision
from pool.revisions import current_revision

register = template.Library()
register.simple_tag(rerun_state)

# The rest are a link away, on each fact's own page.
RESUMES_SHOWN = 5


@register.simple_tag
def since_last_run(run: Run) -> dict[str, Any]:
    previous = run_before(run) if run.finished_at else None
    return {"previous": previous, "changes": explain_runs(previous, run) if previous else ()}


@register.simple_tag
def is_outdated(run: Run) -> bool:
    if run.posting.latest_run_id != run.pk or run.finished_at is None or run.status == Run.Status.FAILED:
        return False
    return would_change(run, current_revision(run.posting.candidate), today=timezone.localdate())


@register.inclusion_tag("history/old_versions.html")
def old_versions(edits: Sequence[Edit], base: Revision, status: str = "") -> dict[str, Any]:
    candidate, facts = base.candidate, []
    for fact_id, texts in withdrawn_by(edits, base).items():
        sent, unsent = (find(candidate, fact_id, texts)[: RESUMES_SHOWN + 1] for find in (sent_with, unsent_with))
        placed = base.inputs.find_fact(fact_id)
        if placed and (runs := [*sent, *unsent]):
            facts.append({"fact": placed.fact, "runs": runs[:RESUMES_SHOWN], "has_more": len(runs) > RESUMES_SHOWN})
    return {"candidate": candidate, "facts": facts, "pending": status == "pending"}
