from functools import partial

import pytest

from benchmarks.promotion import REAL_GAIN, drift, flips, improved_share
from feedback.evaluation.judging.verdict import explain, judge_development, judge_holdout, split, summary
from hermes_resume.engine.values.posting import Posting
from tests.feedback.evaluation.judging.suites import case, scenario

GAINS = [case(0.1)] * 5


def judge(development, holdout, size=40):
    return judge_holdout(judge_development(development, size), holdout)


@pytest.mark.parametrize(
    ("development", "holdout", "verdict", "unconfirmed"),
    [
        (GAINS[:3], GAINS, "improved", False),
        (GAINS[:2], GAINS, "inconclusive", False),
        (GAINS, GAINS[:4], "inconclusive", True),
        (GAINS, [case(-0.1)] * 9, "inconclusive", True),
        ([case(-0.1)] * 5, GAINS, "worse", False),
        ([case(-0.1)] * 4, GAINS, "inconclusive", False),
        ([], GAINS, "inconclusive", False),
        ([*GAINS, case(error="Down")], GAINS, "incomplete", False),
        (GAINS, [*GAINS, case(error="Down")], "incomplete", False),
    ],
)
def test_the_tuning_rule(development, holdout, verdict, unconfirmed):
    judgement = judge(development, holdout)
    assert (judgement.verdict, judgement.unconfirmed) == (verdict, unconfirmed)


def test_development_alone_never_proves_a_gain():
    judgement = judge_development(GAINS * 10, 100)
    assert (judgement.verdict, judgement.promising) == ("inconclusive", True)


def test_under_forty_scenarios_nothing_is_improved_but_harm_still_shows():
    judgement = judge(GAINS * 4, GAINS, size=39)
    assert judgement.verdict == "inconclusive"
    assert "40 scenarios" in explain(judgement)
    assert judge([case(-0.1)] * 5, [], size=5).verdict == "worse"


def test_an_error_leaves_no_average():
    judgement = judge_development([*GAINS, case(error="Down")], 40)
    assert (judgement.mean_gain, judgement.worse, judgement.errors) == (None, 0, 1)


def test_a_new_unsupported_claim_blocks_on_either_side_and_the_holdout_keeps_its_words():
    claim = case(0.1, unsupported=("Led 40 people",))
    seen, unseen = judge([*GAINS, claim], GAINS), judge(GAINS, [*GAINS, claim])
    assert (seen.verdict, seen.blocked, seen.new_claims) == ("inconclusive", True, ("Led 40 people",))
    assert (unseen.verdict, unseen.blocked, unseen.new_claims) == ("inconclusive", True, ())


def test_a_claim_that_the_champion_prints_too_does_not_block():
    claim = case(0.1, unsupported=("Led 40 people",))
    old = claim.model_copy(update={"before": claim.after})
    assert judge([*GAINS, claim, old], GAINS).verdict == "improved"


def test_the_holdout_changes_no_figure():
    development = judge_development(GAINS, 40)
    assert judge_holdout(development, [case(0.4)] * 9) == development.model_copy(update={"verdict": "improved"})


def test_the_summary_is_plain():
    assert summary(judge_development([*GAINS, case()], 6)) == "Tested on 6 past jobs: 5 better, none worse."
    assert (
        summary(judge_development([case(error="Down")], 1))
        == "The test is incomplete: 1 of 1 past job couldn't be run."
    )


def test_a_suite_is_split_from_forty_scenarios_with_each_employer_on_one_side():
    suite = [scenario(Posting(job_description=f"Job {n}", company_name=f"Firm {n % 20}")) for n in range(40)]
    assert split(suite[:39]) == (suite[:39], [])
    development, holdout = ({each.posting.company_name for each in side} for side in split(suite))
    assert development
    assert holdout
    assert not development & holdout


@pytest.mark.parametrize("noise", [partial(drift, 0.07), partial(flips, 0.3)])
def test_edits_that_move_scores_at_random_are_seldom_called_improved(noise):
    assert improved_share(noise, 0, edits=300) <= 0.05


def test_real_five_point_gains_are_mostly_called_improved():
    assert improved_share(partial(drift, 0.07), REAL_GAIN, edits=200) >= 0.85
