"""`python -m tests.releases.open_whole FOLDER` opens all of a release's database, a copy in HERMES_DATA_DIR."""

import gc
import json
import sys
from functools import cached_property
from pathlib import Path

from hermes_resume.commands._database import open_database
from tests.releases.make import OPERATOR, finish_work


def parse_every_value():
    """Models parse their JSON in properties."""
    from django.apps import apps

    from pool.models import Versioned

    for model in apps.get_models():
        if issubclass(model, Versioned):
            for row in model.objects.all():
                for name in dir(model):
                    if name[0] != "_" and isinstance(getattr(model, name, None), property | cached_property):
                        getattr(row, name)


def render_pages(candidate):
    from django.contrib.auth.models import User
    from django.urls import reverse

    from hermes_resume.runs.models import Run
    from tests.people import client_of

    lists = ("jobs", "inbox", "history", "setup", "setup-evidence", "scenarios", "export-all")
    pages = [(name, candidate.slug) for name in lists]
    pages += [("revision", candidate.slug, revision.number) for revision in candidate.revisions.all()]
    pages += [("run", run.pk) for run in Run.objects.all()]
    pages += [("run-pdf", run.pk) for run in Run.objects.filter(status="ready")]
    letters = Run.objects.exclude(letter=None)
    pages += [(name, run.pk) for run in letters for name in ("letter", "letter-pdf", "letter-docx")]
    pages += [("proposal", proposal.pk) for proposal in candidate.proposals.all()]
    pages += [("scenario", scenario.pk) for scenario in candidate.scenarios.all()]
    client = client_of(User.objects.get(username=OPERATOR))
    for name, *arguments in pages:
        reply = client.get(reverse(name, args=arguments), headers={"host": "localhost"})
        assert reply.status_code == 200, (name, reply.status_code)


def export_resumes(profile):
    from hermes_resume.engine.export.formats import WRITERS, export_resume
    from hermes_resume.runs.models import Run

    reports = [run.report for run in Run.objects.filter(status="ready")]
    assert reports
    for report in reports:
        assert all(export_resume(report, profile, extension) for extension in WRITERS)
        work = json.loads(export_resume(report, profile, "json"))["work"]
        assert {job["name"] for job in work} == {job.name for job in report.resume.entries_of("work_experience")}


def open_whole(folder):
    from hermes_resume.queue.worker.upgrade import replace_outdated_runs
    from hermes_resume.runs.models import Run
    from pool.folder import read_candidate
    from pool.importing import export_id_of, import_inputs
    from pool.models import Candidate
    from pool.revisions import current_revision, verify_chain

    candidate = Candidate.objects.get()
    assert (candidate.revisions.count(), verify_chain(candidate)) == (4, [])
    parse_every_value()
    render_pages(candidate)
    export_resumes(current_revision(candidate).inputs.profile)

    inputs, stored = read_candidate(folder).inputs, current_revision(candidate).inputs
    assert inputs.model_copy(update={"unconfirmed": stored.unconfirmed}) == stored
    assert import_inputs(candidate.slug, inputs, author=OPERATOR, export_id=export_id_of(folder)) is None

    posting = Run.objects.unfinished().get().posting
    replace_outdated_runs()
    finish_work()
    posting.refresh_from_db()
    assert posting.latest_run.status == "skipped"


if __name__ == "__main__":
    # As the command does, to start sooner.
    gc.set_threshold(50_000)
    open_database()
    open_whole(Path(sys.argv[1]))
