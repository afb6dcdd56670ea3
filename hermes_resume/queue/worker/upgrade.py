from dbos import DBOS
from django.db import transaction

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.jobs.status import changing
from hermes_resume.runs.finishing import fail
from hermes_resume.runs.models import Run


def replace_outdated_runs() -> None:
    """A run pins its engine version, so one that an upgrade left unfinished gives way to a new one like it."""
    for run in Run.objects.unfinished().exclude(engine_version=ENGINE_VERSION).order_by("created_at"):
        _replace(run)


def forget_outdated_workflows() -> None:
    """DBOS would never resume them. A task that has lost its workflow is given a new one."""
    unfinished = DBOS.list_workflows(status=["ENQUEUED", "PENDING"], load_input=False, load_output=False)
    if outdated := [found.workflow_id for found in unfinished if found.app_version != DBOS.application_version]:
        DBOS.delete_workflows(outdated)


@transaction.atomic
def _replace(run: Run) -> None:
    if not fail(run, "Hermes Resume was upgraded before this run finished, so a new run took its place."):
        return
    replacement = Run.objects.create(
        posting_id=run.posting_id,
        revision_id=run.revision_id,
        options_json=run.options_json,
        engine_version=ENGINE_VERSION,
        replaces=run,
    )
    with changing(run.posting_id) as posting:
        if posting.latest_run_id == run.id:
            posting.latest_run = replacement
