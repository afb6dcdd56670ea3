import json
import operator

import pytest

from feedback.proposals.deciding import reject
from feedback.sweep.status import result_of
from feedback.sweep.sweeping import PROPOSERS, sweep
from hermes_resume.queue.processes import PoolClosed
from tests.feedback.sweep.reviews import reviewed, summaries, swept
from tests.model_server import failure
from tests.sample_jobs import edit

LESSON = "Keep every figure as it is."


@pytest.fixture
def priced(monkeypatch, endpoint):
    monkeypatch.setenv("HERMES_LLM_INPUT_PRICE", "10")
    monkeypatch.setenv("HERMES_LLM_OUTPUT_PRICE", "1")
    return endpoint


def suggesting(*suggestions, remarks=("r1",)):
    listed = [{"kind": kind, "text": text, "role": "", "remarks": list(remarks)} for kind, text in suggestions]
    return lambda body: {"suggestions": listed}


def test_free_text_becomes_edits_lessons_and_questions(candidate, priced):
    (remark,) = reviewed(candidate, comment="Drop the mentoring, never say leveraged. I also know Go.")
    priced.answer = suggesting(("avoid_phrase", "leveraged"), ("avoid_fact", "f3"), ("question", "Where was Go used?"))

    record = swept(candidate)

    assert summaries(record) == [
        "Never write “leveraged” for every job.",
        "Leave out “Mentored two junior engineers through their first releases.” for every job.",
    ]
    assert all(list(proposal.evidence.all()) == [remark] for proposal in record.proposals.all())
    assert record.questions.get().text == "Where was Go used?"
    assert result_of(record).tokens > 0
    assert result_of(record).cost == record.metrics["cost"] > 0


def test_suggestions_with_no_remark_or_no_such_fact_are_dropped(candidate, endpoint):
    reviewed(candidate)
    endpoint.answer = suggesting(("prefer_fact", "f99"), ("instruction", " "), ("want_role", "Backend Engineer"))
    assert summaries(swept(candidate)) == []

    reviewed(candidate)
    endpoint.answer = suggesting(("instruction", "Be brief."), remarks=["r7"])
    assert summaries(swept(candidate)) == []


def test_wanting_a_place_never_narrows_a_search_that_has_no_limit(candidate, endpoint):
    reviewed(candidate, comment="Denver would be fine too.")
    endpoint.answer = suggesting(("want_place", "Denver, CO"))
    assert summaries(swept(candidate)) == []

    edit(candidate, op="set_profile", field="search.places", value=["Tacoma, WA"])
    assert summaries(swept(candidate)) == ["Also look for jobs in Denver, CO."]


def test_the_same_remarks_are_paid_for_once_and_a_rejected_lesson_is_not_rephrased(candidate, endpoint):
    reviewed(candidate, comment="Too wordy.")
    endpoint.answer = suggesting(("instruction", "Be brief."))
    reject(swept(candidate).proposals.get(), author="oli")
    assert (summaries(swept(candidate)), len(endpoint.requests)) == ([], 1)

    reviewed(candidate, comment="Lovely.")
    endpoint.answer = suggesting(("instruction", "Use few words."), remarks=["r2"])

    assert (summaries(swept(candidate)), len(endpoint.requests)) == ([], 2)


def test_contacts_notes_and_hidden_facts_are_never_sent(candidate, endpoint):
    comment = (
        "Noor (noor@example.com) says the MOBILE team owned the driver app, so cut 'mentored two junior engineers'."
    )
    reviewed(candidate, comment=comment)
    edit(candidate, op="hide_fact", fact="mentoring")
    endpoint.answer = suggesting()

    swept(candidate)

    sent = json.dumps(endpoint.requests).lower()
    assert "so cut" in sent
    assert [word for word in ("noor", "tacoma", "mobile", "driver", "mentored", "junior") if word in sent] == []


def test_a_failed_call_is_reported_and_keeps_its_questions_open(candidate, endpoint):
    reviewed(candidate)
    endpoint.answer = suggesting(("question", "Where was Go used?"))
    swept(candidate)
    reviewed(candidate)
    endpoint.answer = lambda body: failure(401)

    (problem,) = sweep(candidate, operator.call).problems

    assert problem.startswith("The model proposer failed.")
    assert candidate.questions.get().status == "open"


def inflating_until_taught(body):
    data = json.loads(body["messages"][-1]["content"])
    if "remarks" in data:
        return {"suggestions": []}
    if "examples" in data:
        return {"lesson": LESSON}
    taught = LESSON in data.get("style", ())
    lines = ((fact["id"], fact["text"] if taught else fact["text"].replace("45%", "90%")) for fact in data["facts"])
    return {"lines": [{"id": key, "text": text} for key, text in lines]}


@pytest.fixture
def tuning(candidate, priced, monkeypatch):
    reviewed(candidate, 4)
    priced.answer = inflating_until_taught
    return lambda budget: monkeypatch.setenv("HERMES_TUNING_BUDGET", budget)


def test_gepa_finds_a_lesson_that_gets_fewer_lines_refused(candidate, priced, tuning, capsys):
    tuning("0.1")

    record = swept(candidate)

    proposal = record.proposals.get()
    assert (proposal.proposer, proposal.kind, proposal.edits[0].lesson.text) == ("gepa", "tuning", LESSON)
    assert 0 < sum(call.cost for call in record.calls.filter(proposer="gepa")) <= 0.1
    assert capsys.readouterr().out == ""
    asked = len(priced.requests)
    assert (summaries(swept(candidate)), len(priced.requests)) == ([], asked)


@pytest.mark.parametrize(("budget", "problem"), [("", None), ("0.001", "too small"), ("lots", "must be an amount")])
def test_gepa_spends_nothing_without_a_budget_that_pays_for_a_call(candidate, tuning, budget, problem):
    tuning(budget)

    record = sweep(candidate, operator.call)

    assert not record.calls.filter(proposer="gepa").exists()
    assert [problem in one for one in record.problems] == [True] * bool(problem)


def test_gepa_ends_at_the_same_place_after_a_restart(candidate, priced, tuning, monkeypatch):
    def shutting_down(_):
        raise PoolClosed

    tuning("0.1")
    monkeypatch.setitem(PROPOSERS, "last", shutting_down)
    with pytest.raises(PoolClosed):
        sweep(candidate, operator.call)
    monkeypatch.delitem(PROPOSERS, "last")
    begun, asked, found = candidate.sweeps.get(), len(priced.requests), []
    monkeypatch.setattr("feedback.sweep.sweeping.offer", lambda record, name, ideas: found.extend(ideas))
    # All of it is spent, so the search gets as far only if its stored replies aren't counted again.
    tuning(str(sum(call.cost for call in begun.calls.filter(proposer="gepa"))))

    assert sweep(candidate, operator.call, begun.pk).problems == []

    assert ([idea.edits[0].lesson.text for idea in found], len(priced.requests)) == ([LESSON], asked)
