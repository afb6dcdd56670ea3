"""What carries a text that has been taken back says so, wherever it is shown or downloaded."""

import io
from zipfile import ZipFile

import docx
import pypdfium2
import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from feedback.history.reruns import rerun_affected
from feedback.reviews.wording import decide_wording
from hermes_resume.accounts.keys import create_key
from hermes_resume.backups.export import export_candidate
from hermes_resume.engine.render.themes import OUT_OF_DATE_NOTICE
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.status import tally
from hermes_resume.jobs.tracking import mark_applied
from hermes_resume.runs.letters import letter_state, request_letter
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import out_of_date_runs, why_out_of_date
from hermes_resume.runs.sign_off import accept
from hermes_resume.runs.wording import record_rulings
from pool import models
from pool.errors import ConflictError
from pool.ids import line_key
from pool.models import Revision
from pool.revisions import create_candidate, current_revision, revert
from tests.api.conftest import Api
from tests.builders import sample_inputs
from tests.conftest import BACKEND_JOB, TODAY
from tests.people import client_of, member
from tests.sample_jobs import edit, job_like, run_again, set_gate
from tests.writers import writing

TRACKING = "Built a shipment tracking API in Python and Django for 300 depots."
REWORDED = "Developed a shipment tracking API in Python and Django for 300 depots"
HIDE = {"op": "hide_fact", "fact": "tracking"}
DEMOTE = {"op": "set_item", "type": "role", "id": "larkspur-role", "field": "title", "value": "Intern"}


def profile(field, value):
    return {"op": "set_profile", "field": field, "value": value}


@pytest.fixture
def ana(candidate):
    return member(candidate, "reviewer", "ana")


@pytest.fixture
def api(candidate):
    return Api(create_key(candidate, "review"))


@pytest.fixture
def run(candidate, run_posting, finish_tasks, ana):
    """Accepted, and with a letter."""
    edit(candidate, **profile("summary", "Backend engineer for freight."))
    run = run_posting()
    accept(run, ana)
    request_letter(run)
    finish_tasks()
    return run


def text_of(content, extension):
    if extension == "pdf":
        return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content))
    if extension == "docx":
        return "\n".join(paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs)
    return content.decode()


@pytest.mark.parametrize(
    ("change", "reason", "is_in_the_letter"),
    [
        (HIDE, "has been hidden", True),
        ({"op": "correct_fact", "fact": "tracking", "text": "Built an API for 280 depots."}, "corrected", True),
        ({"op": "remove_item", "type": "fact", "id": "tracking"}, "has been removed", True),
        ({"op": "reword_fact", "fact": "tracking", "text": REWORDED}, "has been reworded", True),
        ({"op": "confirm_lines", "lines": [line_key(TRACKING)], "confirmed": False}, "waits to be confirmed", True),
        (profile("skills.never_claim", ["Django"]), "Django must never be claimed", True),
        (profile("email", "vance@example.com"), "“noor@example.com” has been changed", True),
        (DEMOTE, "“Backend Engineer” has been changed", True),
        (profile("summary", "Backend engineer."), "The summary has changed", False),
        (profile("education", []), "“BS Computer Science” has been changed", False),
    ],
)
def test_a_withdrawn_text_counts_until_its_edit_is_reverted(candidate, run, ana, change, reason, is_in_the_letter):
    stored = Run.objects.values().get()
    edit(candidate, **change)

    assert reason in " ".join(why_out_of_date(run))
    assert not tally(run).fit_to_send
    assert letter_state(run).status == ("held" if is_in_the_letter else "ready")
    with pytest.raises(ConflictError, match="out of date"):
        accept(run, ana)

    revert(current_revision(candidate), author="oli", reason="A slip")
    assert (tally(run).fit_to_send, letter_state(run).status, Run.objects.values().get()) == (True, "ready", stored)


def test_an_edit_that_takes_nothing_back_leaves_it_current(candidate, run):
    edit(candidate, op="add_fact", role="larkspur-role", text="Moved the API to Kubernetes.")
    edit(candidate, **profile("links", ["example.com/noor"]))
    edit(candidate, op="set_policy", field="page.theme", value="modern")
    assert (why_out_of_date(run), letter_state(run).status) == ((), "ready")


def test_every_download_says_so(candidate, run, ana, api):
    files = [f"resume.{kind}" for kind in ("pdf", "docx", "md", "txt", "json")]
    files += [f"letter.{kind}" for kind in ("pdf", "docx", "txt")]
    edit(candidate, **HIDE)
    for client, prefix in ((api, "/api"), (client_of(ana), "")):
        for name in files:
            reply = client.get(f"{prefix}/runs/{run.pk}/{name}")
            text = text_of(reply.content, name.partition(".")[2])
            assert OUT_OF_DATE_NOTICE in text
            assert "300 depots" in " ".join(text.split())
            assert reply["X-Resume-Status"] == "out_of_date"
            assert 'filename="OUT-OF-DATE-do-not-send-Noor' in reply["Content-Disposition"]

    export_candidate(candidate, saved := io.BytesIO())
    archive = ZipFile(saved)
    pdfs = [name for name in archive.namelist() if name.endswith(".pdf")]
    assert ["/OUT-OF-DATE" in name for name in pdfs] == [True, True]
    assert all(OUT_OF_DATE_NOTICE in text_of(archive.read(name), "pdf") for name in pdfs)


def test_pages_lists_and_replies_say_so_and_stop_after_a_revert(candidate, run, ana, api):
    client = client_of(ana)

    def marks():
        pages = [client.get(path).text for path in ("/c/noor/jobs", f"/runs/{run.pk}", f"/runs/{run.pk}/letter")]
        tracker = b"".join(api.get("/api/tracker.csv").streaming_content).decode()
        shown, letter = api.get(f"/api/runs/{run.pk}").json()["run"], api.get(f"/api/runs/{run.pk}/letter").json()
        return {
            *("Out of date" in text for text in (*pages, tracker)),
            *("Accepted</span>" not in text for text in pages[:2]),
            *("Rerun this job" in text for text in pages[1:]),
            "Accepted" not in tracker,
            "(out of date)</option>" in pages[1],
            "Marrow" not in client.get("/c/noor/jobs?review=fit_to_send").text,
            *(shown["out_of_date"], bool(shown["out_of_date_reasons"]), not shown["fit_to_send"]),
            *(letter["out_of_date"], letter["status"] == "held", letter["letter"]["status"] == "held"),
            api.get("/api/runs").json()["runs"][0]["out_of_date"],
            api.get("/api/job-descriptions").json()["job_descriptions"][0]["out_of_date"],
        }

    assert marks() == {False}
    edit(candidate, **HIDE)
    assert marks() == {True}
    revert(current_revision(candidate), author="oli", reason="A slip")
    assert marks() == {False}


def test_the_resume_that_was_sent_stays_as_it_went_but_a_letter_asked_for_later_is_held(
    candidate, run_posting, api, finish_tasks
):
    run = run_posting()
    mark_applied(run.posting, run, on=TODAY, today=TODAY, author="oli")
    edit(candidate, **HIDE)
    api.post(f"/api/runs/{run.pk}/letter")
    finish_tasks()

    assert api.get(f"/api/runs/{run.pk}/resume.pdf").content == bytes(run.pdf.content)
    assert not api.get("/api/runs").json()["runs"][0]["out_of_date"]
    assert api.get(f"/api/runs/{run.pk}/letter").json()["status"] == "held"


@pytest.mark.parametrize("subject", ["tracking", ":summary"])
def test_a_models_text_that_is_rejected_later_is_rerun(candidate, endpoint, run_posting, finish_runs, subject):
    summary = "Built a shipment tracking API in Python and Django."
    endpoint.answer = writing({"tracking": REWORDED}, (summary, ["tracking"]))
    set_gate(candidate, hold_new_wording=False)
    run = run_posting()
    text = {new.id: new.text for new in run.report.rewordings if new.prints}[subject]
    assert why_out_of_date(run) == ()

    record_rulings(candidate.pk, {(subject, text): False}, author="oli")

    assert why_out_of_date(run) == (f"The wording “{text}” is no longer accepted.",)
    assert rerun_affected(candidate, today=TODAY).queued == 1
    finish_runs()
    assert why_out_of_date(candidate.postings.get().latest_run) == ()


def test_accepting_a_different_wording_on_each_of_two_jobs_outdates_neither(endpoint, run_posting, finish_runs):
    held = []
    for company, text in (("Alder", REWORDED), ("Birch", REWORDED.replace("Developed", "Created"))):
        endpoint.answer = writing({"tracking": text})
        posting = {"company_name": company, "title": f"Backend Engineer, {company}"}
        held.append(run_posting(BACKEND_JOB.model_copy(update=posting)))
    decided = [decide_wording(run, {"tracking": True}, author="oli", is_operator=True).pk for run in held]
    finish_runs()
    assert [(run.status, why_out_of_date(run)) for run in Run.objects.filter(pk__in=decided)] == [("ready", ())] * 2


def test_a_rerun_is_current(candidate, run, finish_runs):
    edit(candidate, **HIDE)
    again = run_again(run, finish_runs)
    assert (why_out_of_date(again), bool(why_out_of_date(run))) == ((), True)


def test_lists_take_as_many_queries_for_many_jobs_as_for_one(candidate, run, ana, api):
    client = client_of(ana)
    pages = [(client, path) for path in ("/", "/c/noor/jobs", "/c/noor/jobs?review=waiting")]
    pages += [(api, "/api/runs"), (api, "/api/job-descriptions")]

    def counts():
        for asker, path in pages:
            asker.get(path)
            cache.clear()
            with CaptureQueriesContext(connection) as queries:
                asker.get(path)
            yield len(queries)

    job_like(run, "Engineer", 50)
    edit(candidate, **HIDE)
    few = list(counts())
    for number in range(4):
        job_like(run, f"Engineer {number}", 50)
        edit(candidate, **profile("phone", f"555 010{number}"))
    assert list(counts()) == few
    assert "Out of date" in client.get("/").text


def test_a_lesson_has_no_resume_read_again_and_a_correction_does(candidate, run_posting, monkeypatch):
    run = run_posting()
    assert out_of_date_runs([run.pk]) == set()
    edit(candidate, op="add_lesson", lesson={"kind": "avoid_fact", "fact": "tracking"})
    with monkeypatch.context() as unread:
        unread.delattr("hermes_resume.runs.out_of_date.withdrawn_from_resume")
        assert out_of_date_runs([run.pk]) == set()
    edit(candidate, **DEMOTE)
    assert out_of_date_runs([run.pk]) == {run.pk}


def test_a_run_from_before_lines_were_confirmed_waits_for_them(db, finish_runs, monkeypatch):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(models, "FORMAT", 1)
        candidate = create_candidate("noor", sample_inputs(), author="oli")
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(Revision, "inputs", sample_inputs())
        submit_posting(candidate, BACKEND_JOB, today=TODAY)
        finish_runs()
    run = Run.objects.get(status="ready")
    assert why_out_of_date(run) == ("5 of its lines wait to be confirmed.",)

    edit(candidate, op="confirm_lines", lines=current_revision(candidate).inputs.unconfirmed)
    assert why_out_of_date(run) == ()
