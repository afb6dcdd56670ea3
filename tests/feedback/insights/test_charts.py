from datetime import timedelta

import pytest
from django.utils import timezone

from feedback.evaluation.judging.scenario import Expectation
from feedback.insights import charts_of
from feedback.insights.experiments import experiments_of, newest_first
from feedback.models import Evaluation, SweepCall, Verification
from feedback.proposals.deciding import approve, reject
from feedback.proposals.proposing import propose
from feedback.reviews import signing
from feedback.reviews.remarks import give_feedback
from feedback.sweep.metrics import metrics_between
from hermes_resume.engine import ENGINE_VERSION
from pool.edits import AddLesson, HideFact, SetPolicy
from pool.revisions import apply_edits, current_revision, revert
from tests.conftest import NURSING_JOB
from tests.people import member
from tests.sample_jobs import edit, job_like


def chart(candidate, name):
    return next(chart for chart in charts_of(candidate) if chart.id == name)


def values(candidate, name):
    return [[figure.value for figure in step.figures] for step in chart(candidate, name).steps]


def begin_cycle(candidate):
    return candidate.sweeps.create(revision=current_revision(candidate), finished_at=timezone.now())


def evaluated(candidate, score, gain):
    base = current_revision(candidate)
    proposal = propose(base, [SetPolicy(field="screening.pass_score", value=score)], author="oli", summary="Try it")
    pins = {"revision": base, "suite_version": 0, "engine_version": ENGINE_VERSION}
    proposal.evaluations.create(**pins, status=Evaluation.Status.COMPLETE, mean_gain=gain)
    return proposal


def applied(candidate, score, expected, observed=None):
    revision = approve(evaluated(candidate, score, expected), author="oli", reason="Worth a try")
    if observed is not None:
        found = {"outcome": "helped", "observed": observed, "settled": True, "checked_at": timezone.now()}
        Verification.objects.create(revision=revision, measured_on=revision, **found)
    return revision


def test_a_new_candidate_has_no_figures_and_is_told_how_many_cases_each_needs(candidate):
    charts = charts_of(candidate)

    assert [chart.latest for chart in charts] == [None] * 6
    assert all(chart.needs.startswith(("It needs 1 ", "It needs 3 ")) for chart in charts)


def test_corrections_count_only_reviewed_resumes_and_coverage_agrees_with_the_sweep(candidate, run_posting):
    first, reviewer = run_posting(), member(candidate)
    second, third, _unreviewed = (job_like(first, f"Engineer {n}", 70) for n in range(3))
    give_feedback(first, author="rae", comment="No.", edits=[HideFact(fact=first.report.lines[0].id)])
    give_feedback(second, author="rae", comment="Fine.", rating=5)
    assert chart(candidate, "corrections").needs == "It needs 3 reviewed resumes in one batch of runs, and has 2."
    assert values(candidate, "corrections") == [[None]]

    signing.accept(third, reviewer)

    now = timezone.now()
    assert values(candidate, "corrections") == [[pytest.approx(1 / 3)]]
    assert values(candidate, "coverage") == [
        [pytest.approx(metrics_between(candidate, now - timedelta(days=1), now).coverage)]
    ]


def test_wrong_skips_are_a_share_of_reviewed_skips_marked_with_revisions(candidate, run_posting):
    first, reviewer = run_posting(NURSING_JOB), member(candidate)
    others = [job_like(first, f"Nurse {n}", 10) for n in range(11)]
    edit(candidate, op="set_policy", field="screening.pass_score", value=10)
    job_like(first, "Night nurse", 10)
    give_feedback(first, author="rae", comment="I want this.", expect=Expectation(decision="pass"))
    for run in others[:3]:
        signing.agree_with_skip(run, reviewer)

    steps = chart(candidate, "wrong-skips").steps

    assert [(step.figures[0].text, step.revisions) for step in steps] == [("25%", ()), ("Not measured", (2,))]


def test_a_cycle_adds_up_the_edits_applied_in_it_and_keeps_expected_apart_from_measured(candidate):
    begin_cycle(candidate)
    applied(candidate, 30, expected=0.1, observed=0.04)
    _cut_short = candidate.sweeps.create(revision=current_revision(candidate))
    applied(candidate, 35, expected=0.05)
    reject(evaluated(candidate, 90, gain=-0.5), author="oli")
    begin_cycle(candidate)
    revert(applied(candidate, 20, expected=0.3), author="oli", reason="No")
    applied(candidate, 25, expected=0.02)

    assert values(candidate, "gain") == [pytest.approx([15, 4]), [pytest.approx(2), None]]
    assert [step.revisions for step in chart(candidate, "gain").steps] == [(2, 3), (6,)]
    outcomes = [experiment.outcome for experiment in experiments_of(newest_first(candidate))]
    assert outcomes == ["applied", "reverted", "rejected", "applied", "verified"]


@pytest.mark.parametrize(
    ("costs", "gain", "value", "words"),
    [
        ([], 0.04, None, "No model"),
        ([0.5, None], 0.04, None, "no prices"),
        ([0.5], -0.04, None, "gains something"),
        ([0.5, 0.3], 0.04, 0.2, "0.8000 for +4.0 points"),
    ],
)
def test_cost_per_point_needs_a_model_its_prices_and_a_gain(candidate, costs, gain, value, words):
    sweep = begin_cycle(candidate)
    for cost in costs:
        SweepCall.objects.create(sweep=sweep, proposer="model", tokens=10, cost=cost)
    applied(candidate, 30, expected=0.1, observed=gain)

    (figure,) = chart(candidate, "cost").steps[0].figures

    assert figure.value == pytest.approx(value)
    assert words in figure.detail


def test_a_lesson_that_is_taken_out_counts_as_retired(candidate):
    lesson = AddLesson.model_validate({"lesson": {"kind": "avoid_phrase", "text": "synergy"}})
    added = apply_edits(candidate, [lesson], author="oli", reason="Ugh")
    edit(candidate, op="set_policy", field="screening.pass_score", value=10)
    revert(added, author="oli", reason="Never mind")

    assert values(candidate, "lessons") == [[1, 0], [0, 1]]
