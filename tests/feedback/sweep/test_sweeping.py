import operator
import pickle
from datetime import timedelta

import pytest
from django.utils import timezone

from feedback.evaluation.judging.scenario import Expectation, Scenario
from feedback.evaluation.scenarios import import_scenarios
from feedback.proposals.deciding import reject
from feedback.reviews.remarks import give_feedback
from feedback.sweep import sweeping
from feedback.sweep.metrics import metrics_between
from feedback.sweep.proposers.interface import Idea
from feedback.sweep.sweeping import schedule_sweeps, sweep_schedule
from hermes_resume.queue.tasks import queue_due_tasks
from pool.edits import EDITS, HideFact
from pool.revisions import current_revision
from tests.conftest import TODAY
from tests.feedback.sweep.reviews import posting, ran, reviewed, summaries, swept
from tests.sample_jobs import edit

ADD_ANALYST = ["Add “Data Analyst” to the roles wanted."]


def test_no_proposer_can_read_the_holdout(candidate, monkeypatch, endpoint):
    endpoint.answer = lambda body: {"suggestions": []}
    skip = Expectation(decision="skip")
    filler = [Scenario(id=str(n), posting=posting(title="Chef"), expect=skip, as_of=TODAY) for n in range(37)]
    import_scenarios(candidate, filler, author="oli")
    held = reviewed(candidate, 3, held=True, title="Zymurgy Analyst", comment="Zymurgy is fine.")
    reviewed(candidate, comment="Too wordy.")
    studies = []
    monkeypatch.setitem(sweeping.PROPOSERS, "spy", lambda study: studies.append(study) or ())

    record = swept(candidate)

    (study,) = studies
    reachable = pickle.dumps([value for name, value in vars(study).items() if name != "model"])
    assert b"Too wordy." in reachable
    assert len(study.scenarios) == 38
    for secret in ("Zymurgy", "django.db", *(str(remark.pk) for remark in held)):
        assert secret.encode() not in reachable
    assert "Zymurgy" not in str(endpoint.requests)
    assert (summaries(record), record.repeats) == ([], [])


def test_no_sweep_changes_the_inputs(candidate, finish_tasks):
    edit(candidate, op="set_policy", field="screening.years_tolerance", value=0)
    reviewed(candidate, title="Data Analyst")
    reviewed(candidate, job_description="Requirements:\n- 7+ years of experience\n- Python and Django")
    before = list(candidate.revisions.values())
    now = timezone.now()
    schedule_sweeps(candidate, hours=1, paused=False, now=now)

    queue_due_tasks(now + timedelta(hours=1))
    finish_tasks()

    assert {proposal.kind for proposal in candidate.sweeps.get().proposals.all()} == {"truth", "tuning"}
    assert list(candidate.revisions.values()) == before


def test_the_schedule_is_off_until_set_and_while_paused(candidate, finish_tasks):
    now = timezone.now()
    assert sweep_schedule(candidate) is None
    schedule_sweeps(candidate, hours=1, paused=True, now=now)

    queue_due_tasks(now + timedelta(days=9))
    finish_tasks()

    assert not candidate.sweeps.exists()


def test_an_idea_comes_back_only_after_rejection_and_with_new_evidence(candidate):
    reviewed(candidate, title="Data Analyst")
    proposal = swept(candidate).proposals.get()
    assert summaries(swept(candidate)) == []
    reject(proposal, author="oli")
    assert summaries(swept(candidate)) == []

    reviewed(candidate, title="Data Analyst")
    assert summaries(swept(candidate)) == ADD_ANALYST
    reviewed(candidate, title="Data Analyst")
    assert summaries(swept(candidate)) == []


def test_what_a_reviewer_has_proposed_is_not_proposed_again(candidate):
    remark, _ = reviewed(candidate, 2, title="Data Analyst")
    edits = EDITS.validate_python([{"op": "add_to_profile", "field": "target_roles", "value": "Data Analyst"}])
    give_feedback(remark.run, author="rae", comment="Add it.", edits=edits)

    assert summaries(swept(candidate)) == []


@pytest.mark.parametrize(
    "claim",
    [
        {"op": "add_fact", "role": "larkspur-role", "text": "Ran Kubernetes."},
        {"op": "correct_fact", "fact": "queries", "text": "Cut query time by 90%."},
        {"op": "reword_fact", "fact": "queries", "text": "Cut query time by 45%."},
        {"op": "add_term", "name": "Docker", "aliases": ["Kubernetes"]},
        {"op": "add_to_profile", "field": "skills.provable.Backend", "value": "Kubernetes"},
        {"op": "add_to_profile", "field": "certifications", "value": {"name": "RN"}},
        {"op": "add_to_profile", "field": "authorization.may_work_in", "value": "US"},
        {"op": "set_profile", "field": "years_of_experience", "value": 12},
        {"op": "set_policy", "field": "gate.hold_new_wording", "value": False},
    ],
    ids=lambda claim: claim.get("field", claim["op"]),
)
def test_any_proposer_that_makes_a_claim_asks_instead(candidate, monkeypatch, claim):
    harmless = {"op": "add_to_profile", "field": "target_roles", "value": "Chef"}
    idea = Idea("Say more.", EDITS.validate_python([harmless, claim]), "")
    monkeypatch.setattr(sweeping, "PROPOSERS", {"eager": lambda study: [idea]})

    record = swept(candidate)

    assert summaries(record) == []
    assert record.questions.get().text == "Is this true? Say more."


def test_a_proposer_that_breaks_costs_the_others_nothing(candidate, monkeypatch):
    reviewed(candidate, title="Data Analyst")
    monkeypatch.setattr(sweeping, "PROPOSERS", {"broken": lambda study: 1 / 0, **sweeping.PROPOSERS})

    record = sweeping.sweep(candidate, operator.call)

    assert record.problems == ["The broken proposer stopped with ZeroDivisionError. The log has the details."]
    assert summaries(record) == ADD_ANALYST
    assert record.revision == current_revision(candidate)


def test_metrics_count_the_period_and_leave_the_unmeasured_empty(candidate):
    start = timezone.now()
    first, second = ran(candidate), ran(candidate)
    give_feedback(first, author="rae", comment="No.", rating=2, edits=[HideFact(fact="mentoring")])
    give_feedback(second, author="rae", comment="", rating=5)
    reviewed(candidate, title="Data Analyst")
    reviewed(candidate, title="Chef", decision="skip")
    end = timezone.now()

    metrics, later = metrics_between(candidate, start, end), metrics_between(candidate, end, timezone.now())

    assert (metrics.resumes, metrics.skips, metrics.wrong_skips) == (2, 2, 1)
    assert (metrics.mean_rating, metrics.edits_per_resume, metrics.cost) == (3.5, 0.5, None)
    assert 0.5 < metrics.coverage < 1
    assert (later.runs, later.coverage, dict(later.in_words())["Rating"]) == (0, None, "not measured")
