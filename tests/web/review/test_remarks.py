import pytest

from feedback.models import Feedback
from hermes_resume.engine.values.posting import Posting
from pool.edits import apply
from pool.ids import answer_id
from tests.conftest import BACKEND_JOB

KUBERNETES = answer_id("Kubernetes")
HEADER = {"name": "Noor Vance", "email": "noor@example.com"}
EVERY_JOB = {"scope": "for every job"}

# The form's address under the run, what is typed, and the remark's target, the proposal's kind and its edits.
REMARKS = [
    ("line/correct?id=tracking", {"text": "Built a tracking API."}, "pool truth correct_fact"),
    ("line/hide?id=tracking", {}, "pool truth hide_fact"),
    ("line/reword?id=tracking", {"text": "Built a shipment tracking API in Python"}, "selection repair reword_fact"),
    ("line/prefer?id=queries", {"scope": "for Backend Engineer jobs"}, "selection repair add_lesson"),
    ("resume/style", {"kind": "avoid_phrase", "text": "synergy", **EVERY_JOB}, "selection tuning add_lesson"),
    (
        f"ask/add-fact?id={KUBERNETES}",
        {"role": "larkspur-role", "text": "Ran four services on Kubernetes.", "group": "Backend"},
        "pool truth add_fact add_to_profile answer_ask",
    ),
    (
        f"ask/add-entry?id={KUBERNETES}",
        {"name": "Kelp", "period": "2020 to 2021", "text": "Built a Kubernetes operator."},
        "pool truth add_entry answer_ask",
    ),
    (f"ask/same-skill?id={KUBERNETES}", {"name": "Kubernetes", "skill": "Docker"}, "prefilter repair add_term"),
    ("skill/cannot-claim?id=Docker", {}, "profile truth remove_from_profile add_to_profile"),
    ("header/header", {**HEADER, "location": "Olympia, WA"}, "profile truth set_profile"),
    ("pass/should-skip", {"way": "Rule out jobs at Marrow Logistics."}, "prefilter truth add_to_profile"),
    ("gate/gate", {"gate__min_lines": 1, "gate__max_gaps": 0, "page__pages": "automatic"}, "gate repair set_policy"),
]


@pytest.mark.parametrize(("address", "typed", "expected"), REMARKS, ids=[remark[0] for remark in REMARKS])
def test_a_form_builds_its_typed_edit(reviewer, run_posting, address, typed, expected):
    run = run_posting()
    reply = reviewer.post(f"/runs/{run.id}/on/{address}", typed)

    assert reply.status_code == 302
    remark = Feedback.objects.get()
    assert [remark.target, remark.proposal.kind, *(edit.op for edit in remark.proposal.edits)] == expected.split()
    assert apply(remark.proposal.edits, run.revision.inputs) != run.revision.inputs
    assert reviewer.get(f"/proposals/{remark.proposal_id}").status_code == 200


def test_an_unchanged_correction_is_refused_beside_its_form(reviewer, run_posting):
    run = run_posting()
    text = run.revision.inputs.find_fact("tracking").fact.text
    reply = reviewer.post(f"/runs/{run.id}/on/line/correct?id=tracking", {"text": text})
    assert reply.status_code == 422
    assert "Change the text first" in reply.text


def test_a_skip_quotes_the_posting(reviewer, run_posting):
    text = BACKEND_JOB.job_description.replace("3+ years", "15+ years")
    run = run_posting(BACKEND_JOB.model_copy(update={"job_description": text}))
    page = reviewer.get(f"/runs/{run.id}").text
    assert "Why it was skipped" in page
    assert "“15+ years of experience" in page


def test_a_postings_markup_stays_text(reviewer, run_posting):
    posting = Posting(title="<b>Backend Engineer</b>", job_description="Python. &lt;script&gt;alert(1)&lt;/script&gt;")
    run = run_posting(posting)
    for page in (f"/runs/{run.id}", "/c/noor/jobs"):
        assert "<b>Backend" not in reviewer.get(page).text
        assert "<script>alert" not in reviewer.get(page).text


def test_a_reviewer_cannot_approve_or_revert(reviewer, operator, run_posting):
    reviewer.post(f"/runs/{run_posting().id}/on/line/hide?id=tracking")
    approval = f"/proposals/{Feedback.objects.get().proposal_id}/approve"
    assert reviewer.post(approval).status_code == 403
    assert operator.post(approval).status_code == 302
    assert reviewer.post("/c/noor/history/2").status_code == 403


def test_dates_that_could_be_a_month_or_years_are_asked_about(reviewer, run_posting):
    typed = {"name": "Kelp", "period": "2009-11", "text": "Built a Kubernetes operator."}
    reply = reviewer.post(f"/runs/{run_posting().id}/on/resume/add-entry", typed)
    assert (reply.status_code, "one month or several years" in reply.text) == (422, True)
