import pickle

import pytest

from feedback.evaluation.judging import trial
from feedback.evaluation.judging.compare import Case, compare
from feedback.evaluation.judging.trial import try_all
from feedback.evaluation.judging.verdict import judge_development
from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.values.report import RunOptions
from tests.builders import sample_inputs
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.engine.llm.rewording.runs import TRACKING
from tests.feedback.evaluation.judging.suites import scenario, with_fact, with_policy
from tests.model_server import failure
from tests.writers import sent, writing

CHAMPION = sample_inputs()
HIDDEN = with_fact(CHAMPION, "queries", hidden=True)
SUITE = [scenario(shows=["queries"]), scenario(NURSING_JOB, "skip", "nurse")]


class Calls(list):
    """As a worker's `call`, which pickles both ways."""

    def __call__(self, function, *arguments):
        self.append((function.__name__, arguments))
        function, arguments = pickle.loads(pickle.dumps((function, arguments)))
        return pickle.loads(pickle.dumps(function(*arguments)))


def test_a_trial_has_the_lines_of_a_real_run():
    passed, skipped = try_all(CHAMPION, SUITE)
    assert passed.lines == tailor(CHAMPION, BACKEND_JOB, RunOptions(as_of=TODAY)).report.lines
    assert [check.fact for check in passed.met] == ["queries"]
    assert (skipped.score, skipped.resume, skipped.reasons[0].rule) == (1, None, "licence")


def test_only_a_changed_resume_is_rendered_and_the_champion_is_not_run_again():
    call, steps = Calls(), []
    known = try_all(CHAMPION, SUITE)
    changed, same = compare(
        CHAMPION, HIDDEN, SUITE, call=call, champion_trials=known, progress=lambda *step: steps.append(step)
    )
    assert [(name, arguments[0]) for name, arguments in call] == [("_try_batch", [HIDDEN]), ("_rendered", HIDDEN)]
    assert (changed.changed, same.changed, same.gain, steps) == (True, False, 0, [(1, 2), (2, 2)])
    assert changed.gain < 0
    assert changed.after.gate
    assert Case.model_validate_json(changed.model_dump_json()) == changed


def test_the_champion_is_run_where_it_is_unknown_or_failed():
    known = [trial.failed(SUITE[0], "Down"), *try_all(CHAMPION, SUITE[1:])]
    fresh = compare(CHAMPION, HIDDEN, SUITE, render=False)
    assert compare(CHAMPION, HIDDEN, SUITE, champion_trials=known, render=False) == fresh


def test_a_weight_that_leaves_the_page_alone_changes_nothing():
    call = Calls()
    cases = compare(CHAMPION, with_policy(CHAMPION, selection={"impact_weight": 26}), SUITE, call=call)
    assert (any(case.changed for case in cases), len(call)) == (False, 1)


@pytest.mark.parametrize("screening", [{"pass_score": 100}, {"weights": {"coverage": 5}}])
def test_a_change_to_the_prefilter_alone_gives_the_trials_of_a_full_run(screening):
    challenger = with_policy(CHAMPION, screening=screening)
    assert [case.after for case in compare(CHAMPION, challenger, SUITE, render=False)] == try_all(challenger, SUITE)


def test_the_gate_is_shown_and_never_scored():
    held, _ = compare(CHAMPION, with_policy(CHAMPION, gate={"min_lines": 50}), SUITE)
    assert (held.changed, held.gain) == (True, 0)
    assert [result.check for result in held.after.gate_failures] == ["min_lines"]
    assert held.before.gate
    assert not held.before.gate_failures


def test_printing_a_barred_skill_blocks():
    skills = CHAMPION.profile.skills.model_copy(update={"never_claim": ("Fortran",)})
    profile = CHAMPION.profile.model_copy(update={"skills": skills, "summary": "An engineer who writes Fortran."})
    boastful = CHAMPION.model_copy(update={"profile": profile})
    judgement = judge_development(compare(CHAMPION, boastful, SUITE, render=False), 40)
    assert judgement.blocked
    assert "Fortran" in judgement.new_claims[0]


@pytest.mark.parametrize("broken", ["_try_batch", "_rendered"])
def test_a_failed_call_makes_the_result_incomplete_and_scores_no_zero(broken):
    def call(function, *arguments):
        if function.__name__ == broken:
            raise TimeoutError("Too slow")
        return function(*arguments)

    cases = compare(CHAMPION, HIDDEN, SUITE, call=call)
    assert (cases[0].after.score, cases[0].gain, cases[0].error) == (None, None, "TimeoutError: Too slow")
    assert judge_development(cases, 40).verdict == "incomplete"


def test_a_model_runs_three_times_and_the_same_question_is_not_asked_for_both_sides(endpoint):
    endpoint.answer = writing({"tracking": TRACKING})
    challenger = with_policy(CHAMPION, screening={"pass_score": 41})
    passed, skipped = compare(CHAMPION, challenger, SUITE, model=endpoint.settings, call=Calls())
    assert len(endpoint.requests) == 3 * 2
    assert TRACKING in [line.text for line in passed.after.lines]
    assert [[call.reused for call in run] for run in passed.after.calls] == [[True, True]] * 3
    assert (passed.changed, skipped.after.calls) == (False, ())
    compare(CHAMPION, challenger, SUITE, model=endpoint.settings, champion_trials=[passed.before])
    assert len(endpoint.requests) == 3 * 2


def test_a_models_runs_are_averaged(endpoint):
    vague = writing({"tracking": "Built a shipment tracking API in Python for 300 depots"})
    answers = [writing({}), writing({}), vague]
    endpoint.answer = lambda body: (vague if "claims" in sent(body) else answers.pop(0))(body)
    [mixed] = compare(CHAMPION, CHAMPION, [scenario()], model=endpoint.settings)
    endpoint.answer = vague
    [worst] = compare(CHAMPION, CHAMPION, [scenario()], model=endpoint.settings)
    [best] = try_all(CHAMPION, [scenario()])
    assert worst.after.score < best.score
    assert mixed.after.score == pytest.approx((2 * best.score + worst.after.score) / 3, abs=0.001)


def test_a_changed_resume_is_rendered_with_the_models_answers(endpoint):
    endpoint.answer = writing({"tracking": TRACKING})
    [case] = compare(CHAMPION, HIDDEN, SUITE[:1], model=endpoint.settings)
    assert [result.check for result in case.after.gate_failures] == ["new_wording"]


def test_after_a_failed_model_call_nothing_more_is_asked(endpoint, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_CONCURRENCY", "1")
    endpoint.answer = lambda body: failure(401)
    cases = compare(CHAMPION, HIDDEN, [scenario(id="a"), scenario(id="b")], model=endpoint.settings)
    assert [("HERMES_LLM_API_KEY" in case.error, case.gain) for case in cases] == [(True, None)] * 2
    assert len(endpoint.requests) == 1


def test_a_workers_shutdown_reaches_the_caller(endpoint):
    class Closed(BaseException):
        pass

    def call(*_):
        raise Closed

    for model in (None, endpoint.settings):
        with pytest.raises(Closed):
            compare(CHAMPION, HIDDEN, SUITE, model=model, call=call)
