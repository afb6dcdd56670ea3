import pytest

from feedback.evaluation import scenarios
from feedback.evaluation.judging.scenario import Expectation
from feedback.models import Statement, StoredScenario
from feedback.proposals.deciding import reject
from feedback.reviews import signing
from feedback.reviews.bulk import Action, act_on_all
from feedback.reviews.remarks import Remark, give_feedback, give_review
from pool.edits import AddFact, AddLesson, CorrectFact, HideFact, SetProfile
from pool.errors import UserError
from pool.revisions import create_candidate
from tests import builders
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.people import member
from tests.suites import PASS, SKIP, add_suite, make_too_strict, pass_score, postings

JOBS = (BACKEND_JOB, NURSING_JOB)


def expected(candidate):
    return [scenario.expect for scenario in scenarios.development_scenarios(candidate)]


@pytest.fixture
def rowan(candidate):
    return member(candidate, "reviewer")


def test_signing_off_leaves_a_scenario_and_withdrawing_takes_it_back(candidate, run_posting, rowan):
    resume, skip = run_posting(), run_posting(NURSING_JOB)
    signing.accept(resume, rowan)
    act_on_all(Action.AGREE, [skip], rowan, today=TODAY)
    assert expected(candidate) == [PASS, SKIP]

    signing.withdraw(resume, rowan)
    assert expected(candidate) == [SKIP]


def test_the_version_rises_only_when_an_expectation_changes(candidate, run_posting, rowan):
    run = run_posting()
    signing.accept(run, rowan)
    signing.accept(run, member(candidate))
    assert scenarios.suite_of(candidate).version == 1

    add_suite(candidate, 2, 2)
    add_suite(candidate, 2, 2)
    assert scenarios.suite_of(candidate).version == 2


def test_remarks_on_facts_add_up_and_fall_with_their_proposal(candidate, run_posting):
    run = run_posting()
    prefer = AddLesson.model_validate({"lesson": {"kind": "prefer_fact", "fact": "tides"}})
    remarks = [Remark("Hide", "pool", [HideFact(fact="queries")]), Remark("Use", "selection", [prefer])]
    hiding, _ = give_review(run, remarks, author="rowan")
    assert expected(candidate) == [Expectation(decision="pass", shows=("tides",), omits=("queries",))]

    reject(hiding.proposal, author="oli")
    assert expected(candidate) == [Expectation(decision="pass", shows=("tides",))]


def test_a_later_correction_does_not_undo_should_have_been_skipped(candidate, run_posting):
    run = run_posting()
    flip = give_feedback(run, author="rowan", comment="No", target="prefilter", edits=[pass_score(100)])
    give_feedback(run, author="rowan", comment="Stale", edits=[CorrectFact(fact="queries", text="Tuned PostgreSQL.")])
    assert expected(candidate) == [SKIP]

    reject(flip.proposal, author="oli")
    assert expected(candidate) == [PASS]


@pytest.mark.parametrize(
    ("said", "result"),
    [
        ({"edits": [pass_score(40)]}, [PASS]),
        ({"rating": 5}, [SKIP]),
        ({"rating": 1}, [PASS]),
        ({"rating": 5, "expect": PASS}, [PASS]),
        ({}, []),
    ],
)
def test_what_a_remark_on_a_skip_expects(candidate, run_posting, said, result):
    make_too_strict(candidate)
    give_feedback(run_posting(), author="rowan", comment="Hm.", **said)
    assert expected(candidate) == result


def test_a_remark_whose_edits_flip_a_skip_only_together_expects_a_pass(candidate, run_posting, revise):
    revise(pass_score(100), SetProfile(field="target_roles", value=["Registered Nurse"]))
    edits = [pass_score(40), SetProfile(field="target_roles", value=["Backend Engineer"])]
    give_review(run_posting(), [Remark("Should have passed", "prefilter", edits)], author="rowan")
    assert (candidate.proposals.count(), expected(candidate)) == (2, [PASS])


def test_the_holdout_and_its_feedback_are_hidden_from_forty_scenarios_on(candidate, run_posting):
    held, open_to_all = (run_posting(*postings(side, 1, "Reviewed")) for side in (True, False))
    secret, seen = (give_feedback(run, author="rowan", comment="Dull.") for run in (held, open_to_all))
    add_suite(candidate, 18, 19)
    assert len(expected(candidate)) == 39
    assert list(scenarios.feedback_for_proposers(candidate)) == [secret, seen]

    add_suite(candidate, 2, 0, name="Later")
    sides = {StoredScenario.objects.get(pk=one.id).side for one in scenarios.development_scenarios(candidate)}
    assert (sides, len(expected(candidate))) == ({"development"}, 21)
    assert list(scenarios.feedback_for_proposers(candidate)) == [seen]

    scenarios.set_retired(secret.run.posting.scenario, True, author="oli")
    assert list(scenarios.feedback_for_proposers(candidate)) == [seen]


def test_feedback_on_a_job_that_was_imported_into_the_holdout_is_hidden(candidate, run_posting):
    make_too_strict(candidate)
    add_suite(candidate)
    give_feedback(run_posting(*postings(True, 1)), author="rowan", comment="Why?")
    assert not scenarios.feedback_for_proposers(candidate).exists()


def test_an_export_imports_for_another_candidate_with_the_same_sides(candidate):
    first, *kept = add_suite(candidate, 3, 2, Expectation(decision="pass", shows=("tides",)))
    scenarios.set_retired(first, True, author="oli")
    found = scenarios.parse_upload(scenarios.export_scenarios(candidate).encode(), "a.jsonl", TODAY)

    twin = create_candidate("twin", builders.sample_inputs(), author="oli")
    copies = scenarios.import_scenarios(twin, found, author="oli")
    assert [(s.fingerprint, s.side, s.expect) for s in copies] == [(s.fingerprint, s.side, s.expect) for s in kept]

    stranger = create_candidate("ivo", builders.inputs(), author="oli")
    with pytest.raises(UserError, match="tides"):
        scenarios.import_scenarios(stranger, found, author="oli")
    assert not stranger.scenarios.exists()


def test_importing_again_replaces_the_expectation_and_ends_retirement(candidate):
    (first,) = add_suite(candidate, 1, 0)
    scenarios.set_retired(first, True, author="oli")

    add_suite(candidate, 2, 0, SKIP)

    assert [(one.decision, one.statements.count()) for one in scenarios.development(candidate)] == [
        ("skip", 2),
        ("skip", 1),
    ]
    assert scenarios.development(candidate).first() == first


def import_own_export(candidate):
    return scenarios.import_upload(candidate, scenarios.export_scenarios(candidate).encode(), "a.jsonl", author="oli")


def test_an_untouched_export_imports_and_changes_nothing(candidate, run_posting, rowan):
    resume, skip = (run_posting(job.model_copy(update={"external_job_id": "jobs-2"})) for job in JOBS)
    act_on_all(Action.AGREE, [skip], rowan, today=TODAY)
    new_fact = AddFact(role="larkspur-role", text="Ran the Kubernetes cluster for six teams.")
    waiting = give_feedback(resume, author="rowan", comment="I did this", edits=[new_fact]).proposal

    def everything():
        return expected(candidate), list(Statement.objects.order_by("pk").values()), scenarios.summary_of(candidate)

    before = everything()
    assert before[0][1].shows == (waiting.edits[0].id,)
    assert import_own_export(candidate) == 2
    assert everything() == before

    reject(waiting, author="oli")
    signing.withdraw(skip, rowan)
    assert expected(candidate) == []


def test_an_operator_overrules_reviewers_and_their_words_are_kept(candidate, run_posting):
    run = run_posting()
    give_feedback(run, author="rowan", comment="Private", edits=[HideFact(fact="queries")])
    scenario = candidate.scenarios.get()

    scenarios.set_expectation(scenario, PASS, author="oli")
    assert expected(candidate) == [PASS]
    give_feedback(run, author="rae", comment="Dull", edits=[HideFact(fact="tides")])
    assert expected(candidate) == [Expectation(decision="pass", omits=("tides",))]
    scenarios.import_scenarios(candidate, [scenario.value.model_copy(update={"expect": SKIP})], author="ivo")

    assert expected(candidate) == [SKIP]
    assert [said.author for said in scenario.statements.order_by("pk")] == ["rowan", "oli", "rae", "ivo"]


def test_an_import_takes_no_query_for_each_row(candidate, django_assert_max_num_queries):
    for _ in range(2):
        with django_assert_max_num_queries(30):
            add_suite(candidate, 30, 30)
