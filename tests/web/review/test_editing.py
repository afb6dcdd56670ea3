import pytest

from feedback.models import Proposal
from feedback.playbooks.exporting import export_playbook
from hermes_resume.runs import awaited
from hermes_resume.runs.out_of_date import why_out_of_date
from hermes_resume.runs.submit import rerun
from pool.edits import CorrectFact, SetProfile
from pool.revisions import apply_edits, current_revision
from tests.conftest import BACKEND_JOB, TODAY

WORDS = "Built the Django API that tracks shipments for 300 depots"
INFLATED = "Built a shipment tracking API in Python and Django for 900 depots"
LINE = "line/edit?id=tracking"


@pytest.fixture
def run(run_posting):
    return run_posting()


@pytest.fixture
def newest(finish_runs):
    def finished(run):
        finish_runs()
        run.posting.refresh_from_db()
        return run.posting.latest_run

    return finished


@pytest.fixture
def save(operator, newest):
    def saved(run, address, scope="job", **typed):
        reply = operator.post(f"/runs/{run.id}/on/{address}", {"scope": scope, **typed})
        assert reply.status_code == 302, reply.context["forms"]
        saved.undo = reply.url.replace("?", "/undo?")
        return newest(run)

    return saved


def printed(run):
    return {line.id: line.text for line in run.report.lines}


@pytest.mark.parametrize(("scope", "reaches"), [("job", 0), ("like", 1), ("always", 2)])
def test_a_change_reaches_the_jobs_that_were_chosen(save, run, run_posting, newest, scope, reaches):
    alike = run_posting(BACKEND_JOB.model_copy(update={"company_name": "Tern Freight"}))
    unlike = run_posting(BACKEND_JOB.model_copy(update={"title": "Data Engineer"}))
    again = save(run, LINE, scope, text=WORDS)
    assert (printed(again)["tracking"], again.status, why_out_of_date(again)) == (WORDS, "ready", ())
    for other in (alike, unlike):
        rerun(other.posting, today=TODAY, force=True)
    assert [printed(newest(other))["tracking"] == WORDS for other in (alike, unlike)] == [reaches > 0, reaches > 1]


def test_the_page_that_saved_is_answered_with_the_next_or_with_nothing_yet(
    operator, run, finish_runs, monkeypatch, django_capture_on_commit_callbacks
):
    htmx = {"HX-Request": "true"}
    monkeypatch.setattr(awaited, "_hurried_at", awaited._hurried_at)
    awaited.wake_dispatcher.clear()
    with django_capture_on_commit_callbacks(execute=True):
        saved = operator.post(f"/runs/{run.id}/on/{LINE}", {"scope": "job", "text": WORDS}, headers=htmx)
        assert not awaited.wake_dispatcher.is_set()
    assert awaited.wake_dispatcher.is_set()
    next_page = saved.context["next_page"]
    # Any wait now lasts until the run ends.
    monkeypatch.setattr(awaited._a_run_ended, "wait", lambda seconds: finish_runs())

    monkeypatch.setattr(awaited, "PATIENCE_SECONDS", 0)
    assert operator.get(next_page, headers=htmx).status_code == 204
    monkeypatch.setattr(awaited, "PATIENCE_SECONDS", 3600)
    assert "This page changes when the run is done" in operator.get(next_page).text
    shown = operator.get(next_page, headers=htmx)
    assert printed(shown.context["run"])["tracking"] == WORDS
    assert "Undo" in shown.text


@pytest.mark.parametrize(
    ("address", "read"),
    [
        (LINE, lambda run: printed(run)["tracking"]),
        ("summary/edit", lambda run: run.report.resume.summary),
        ("header/edit", lambda run: run.report.resume.header.headline),
    ],
)
def test_always_replaces_a_jobs_own_words_and_undo_brings_them_back(save, operator, run, newest, address, read):
    first = save(run, address, text="Built a tracking API")
    assert export_playbook(run.posting.candidate).playbook.lessons == ()
    assert operator.get("/c/noor/setup/policy").status_code == 200
    second = save(first, address, "always", text="Built the API")
    assert read(second) == "Built the API"
    assert second.revision.inputs.policy.lessons == ()

    assert operator.post(save.undo).status_code == 302
    assert read(newest(run)) == "Built a tracking API"
    assert operator.post(save.undo).status_code == 409


@pytest.mark.parametrize(("address", "scope"), [("summary/edit", "job"), ("header/edit", "always")])
def test_typed_words_go_with_the_fact_that_they_retell(save, run, candidate, newest, address, scope):
    unprinted = save(run, "line/arrange?id=tracking", lines=["queries"])
    typed = save(unprinted, address, scope, text=WORDS)
    assert "tracking" not in printed(typed)

    apply_edits(candidate, [CorrectFact(fact="tracking", text=INFLATED)], author="oli", reason="Counted again")

    assert "has been corrected" in why_out_of_date(typed)[0]
    rerun(typed.posting, today=TODAY)
    assert "300 depots" not in newest(run).report.resume.model_dump_json()


def test_an_offer_that_was_made_before_a_correction_is_refused(operator, run, candidate):
    apply_edits(candidate, [CorrectFact(fact="tracking", text=INFLATED)], author="oli", reason="Counted again")
    reply = operator.post(f"/runs/{run.id}/on/summary/edit", {"scope": "job", "text": WORDS, "facts": "tracking"})
    assert "Rerun the job first" in reply.text
    assert current_revision(candidate).inputs.policy.lessons == ()


def test_the_profile_has_the_last_word_on_a_summary_for_every_job(save, run, candidate, newest):
    typed = save(run, "summary/edit", "always", text=WORDS)
    apply_edits(candidate, [SetProfile(field="summary", value="Keeps freight moving.")], author="oli", reason="New")
    rerun(typed.posting, today=TODAY)
    assert newest(run).report.resume.summary == "Keeps freight moving."


def test_a_job_keeps_one_lesson_for_a_line_and_its_words_can_be_widened(save, run):
    edited = save(save(run, LINE, text="Built a tracking API"), LINE, text=WORDS)
    assert [lesson.text for lesson in edited.revision.inputs.policy.lessons] == [WORDS]
    [lesson] = save(edited, LINE, "like", text=WORDS).revision.inputs.policy.lessons
    assert (lesson.text, lesson.when.posting, lesson.when.roles) == (WORDS, "", ("Backend Engineer",))


def test_words_that_were_withdrawn_for_every_job_can_be_used_for_one(save, run):
    replaced = save(save(run, LINE, "always", text=WORDS), LINE, "always", text="Built a tracking API")
    assert why_out_of_date(save(replaced, LINE, text=WORDS)) == ()


@pytest.mark.parametrize("scope", ["job", "always"])
def test_a_new_number_is_shown_and_takes_one_click_to_vouch_for(save, operator, run, scope):
    refusal = operator.post(f"/runs/{run.id}/on/{LINE}", {"scope": scope, "text": INFLATED})
    assert refusal.status_code == 422
    assert "<del>300</del><ins>900</ins>" in refusal.text
    again = save(run, LINE, scope, text=INFLATED, vouched="save")
    assert (printed(again)["tracking"], again.status) == (INFLATED, "ready")
    assert again.revision.reason.endswith(f"vouched for by {again.revision.author}")


@pytest.mark.parametrize("scope", ["job", "always"])
@pytest.mark.parametrize("address", [LINE, "summary/edit", "header/edit"])
def test_nobody_can_vouch_for_a_barred_skill(operator, run, candidate, address, scope):
    bar = SetProfile(field="skills.never_claim", value=["Rust"])
    barred = apply_edits(candidate, [bar], author="oli", reason="Never used")
    reply = operator.post(f"/runs/{run.id}/on/{address}", {"scope": scope, "text": "Built in Rust", "vouched": "save"})
    assert reply.status_code == 422
    assert current_revision(candidate) == barred


def test_lines_are_ticked_out_and_in_and_put_in_order(save, run):
    def of_the_role(run):
        return [line.id for line in run.report.resume.entries[0].roles[0].lines]

    first, *others = of_the_role(run)
    fewer = save(run, f"line/arrange?id={first}", lines=others[::-1])
    assert of_the_role(fewer) == others[::-1]
    wanted = [others[0], first, *others[1:]]
    assert of_the_role(save(fewer, f"runner-up/arrange?id={first}", lines=wanted)) == wanted


def test_an_operator_saves_a_correction_at_once(save, run):
    assert printed(save(run, "line/correct?id=tracking", text=INFLATED, do="save"))["tracking"] == INFLATED


def test_a_reviewers_change_waits(reviewer, run, candidate):
    reviewer.post(f"/runs/{run.id}/on/{LINE}", {"scope": "job", "text": WORDS, "do": "save"})
    assert list(Proposal.objects.values_list("kind", "status")) == [("repair", "pending")]
    assert current_revision(candidate) == run.revision
