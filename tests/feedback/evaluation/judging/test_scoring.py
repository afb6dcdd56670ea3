import pytest

from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.judging.trial import score, try_one
from hermes_resume.engine.values.coverage import coverage
from hermes_resume.engine.values.matching import Requirement
from tests.builders import sample_inputs
from tests.feedback.evaluation.judging.suites import scenario

PASS, SKIP = Expectation(decision="pass"), Expectation(decision="skip")
PICKY = Expectation(decision="pass", shows=("a",), omits=("b",))


@pytest.mark.parametrize(
    ("expect", "decision", "met", "covered", "worth"),
    [
        (PASS, "skip", 0, None, 0),
        (SKIP, "pass", 0, 1, 0),
        (SKIP, "skip", 0, None, 1),
        (PASS, "pass", 0, None, 1),
        (PASS, "pass", 0, 0, 0.5),
        (PASS, "pass", 0, 0.6, 0.8),
        (PICKY, "pass", 1, None, 0.75),
        (PICKY, "pass", 0, 0, 0.5),
        (PICKY, "pass", 1, 1, 0.875),
        (PICKY, "pass", 2, 1, 1),
    ],
)
def test_scores(expect, decision, met, covered, worth):
    assert score(expect, decision, met=met, covered=covered) == worth


def test_coverage_counts_a_bullet_in_full_a_listed_skill_by_half_and_a_gap_not_at_all():
    resume = try_one(sample_inputs(), scenario()).resume

    def covered(*wanted):
        fields = ("label", "standing", "priority")
        return coverage([Requirement(names=row[:1], **dict(zip(fields, row, strict=True))) for row in wanted], resume)

    assert covered() is None
    assert covered(("Django", "provable", "required")) == 1
    assert covered(("Redis", "provable", "required")) == 0.5
    assert covered(("Django", "provable", "required"), ("Rust", "gap", "mentioned")) == 0.8
