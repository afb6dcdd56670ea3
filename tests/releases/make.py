"""`python -m tests.releases.make` keeps this version's database, backup and candidate folder. All is fictional."""

import operator
import os
import shutil
import sqlite3
import tempfile
import threading
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from hermes_resume.commands._database import open_database
from tests import builders
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.installations import environment, hermes_resume
from tests.model_server import ModelServer
from tests.writers import writing

MAX_DATABASE_BYTES = 500_000
OPERATOR = "olivia"


def finish_work():
    import hermes_resume.queue.worker.catalog  # noqa: F401
    from hermes_resume.queue.models import Task
    from hermes_resume.queue.tasks import carry_out
    from hermes_resume.runs.models import Run
    from hermes_resume.runs.work import work_on

    for run in Run.objects.unfinished():
        work_on(str(run.pk), operator.call)
    while task := Task.objects.filter(finished_at=None).first():
        carry_out(str(task.pk), operator.call)
    assert not Run.objects.filter(status="failed", replacement=None).exists()
    assert not Task.objects.exclude(error="").exists()


def use_the_product():
    from django.contrib.auth.models import User

    from feedback.proposals import deciding
    from feedback.reviews import signing
    from feedback.reviews.remarks import give_feedback
    from feedback.reviews.teaching import this_job
    from feedback.sweep.sweeping import sweep
    from hermes_resume.jobs.editing import correct_job
    from hermes_resume.jobs.intake import submit_posting
    from hermes_resume.jobs.tracking import mark_applied
    from hermes_resume.runs.complete import request_complete
    from hermes_resume.runs.letters import write_cover_letter
    from hermes_resume.runs.submit import rerun
    from pool.edits import EDITS, AddLesson, AnswerAsk, apply, bind
    from pool.revisions import apply_edits, create_candidate, revert

    def correction(fact, text):
        return EDITS.validate_python([{"op": "correct_fact", "fact": fact, "text": text}])

    for_one_job = {"kind": "headline", "text": "Builder of logistics APIs", "when": this_job(BACKEND_JOB)}
    taught = [AnswerAsk(ask="Has mentored engineers", facts=["mentoring"]), AddLesson(lesson=for_one_job)]
    inputs = builders.sample_inputs()
    candidate = create_candidate("noor", apply(bind(taught, inputs), inputs), author=OPERATOR)
    user = User.objects.create_user(OPERATOR)
    candidate.memberships.create(user=user, role="operator")
    run, skipped = (submit_posting(candidate, job, today=TODAY) for job in (BACKEND_JOB, NURSING_JOB))
    finish_work()
    for finished, sign in ((run, signing.accept), (skipped, signing.agree_with_skip)):
        finished.refresh_from_db()
        sign(finished, user)
    write_cover_letter(str(run.pk), operator.call)
    mark_applied(run.posting, run, on=TODAY, today=TODAY, author=OPERATOR)

    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        server.answer = writing({})
        model = {"HERMES_LLM_MODEL": "fictional-model", "HERMES_LLM_BASE_URL": server.url}
        os.environ.update(model)
        reworded = rerun(run.posting, today=TODAY)
        finish_work()
        server.shutdown()
    assert reworded.calls.exists()
    for name in model:
        del os.environ[name]

    edits = correction("tracking", "Built a Django API for 340 depots.")
    revert(apply_edits(candidate, edits, author=OPERATOR, reason="Recounted"), author=OPERATOR, reason="Miscounted")
    edits = correction("queries", "Cut PostgreSQL query time by 50%.")
    remark = give_feedback(run, author=OPERATOR, comment="It was more than that.", edits=edits)
    finish_work()
    deciding.approve(remark.proposal, author=OPERATOR)
    sweep(candidate, operator.call)
    finish_work()
    # Left queued, as by a server that was stopped for an upgrade.
    correct_job(skipped.posting, {"location": "Tacoma, WA"}, today=TODAY)
    request_complete(candidate)


def make(data, kept):
    chosen = environment(data)
    os.environ.clear()
    os.environ.update(chosen)
    open_database()
    use_the_product()
    kept.mkdir()
    for arguments in (("candidate", "export", "noor", kept / "candidate"), ("backup", kept / "backup.zip")):
        done = hermes_resume(data, *arguments)
        assert done.returncode == 0, done.stderr
    with closing(sqlite3.connect(data / "hermes.sqlite3")) as database:
        # Most tables and indexes are nearly empty, and each takes a page.
        database.execute("PRAGMA page_size=1024")
        database.execute("VACUUM INTO ?", [str(kept / "hermes.sqlite3")])
    assert (kept / "hermes.sqlite3").stat().st_size < MAX_DATABASE_BYTES


if __name__ == "__main__":
    release = Path(__file__).parent / version("hermes-resume")
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch, "data"), Path(scratch, "kept"))
        shutil.rmtree(release, ignore_errors=True)
        shutil.move(Path(scratch, "kept"), release)
    print(f"Wrote {release}")
