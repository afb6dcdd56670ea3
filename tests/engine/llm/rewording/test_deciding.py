from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.wording import SUMMARY, WordingDecision
from tests.builders import fact, inputs, job, sample_inputs
from tests.engine.llm.rewording.runs import (
    BACKEND,
    QUERIES,
    TRACKING,
    by_id,
    failed_checks,
    options_for,
    printed,
    rerun,
    run,
)
from tests.model_server import failure
from tests.writers import writing


def test_new_wording_holds_the_draft_until_each_line_is_decided_and_deciding_needs_no_call(endpoint):
    endpoint.answer = writing({"tracking": TRACKING, "queries": QUERIES})
    draft = run(endpoint)
    assert (draft.status, failed_checks(draft), printed(draft)["queries"]) == ("held", {"new_wording"}, QUERIES)
    assert Report.model_validate_json(draft.model_dump_json()) == draft == rerun(draft, {})

    half = rerun(draft, {"tracking": True})
    done = rerun(half, {"queries": False})
    assert (half.status, done.status) == ("held", "ready")
    assert (printed(done)["tracking"], printed(done)["queries"]) == (TRACKING, by_id(draft)["queries"].own)


def test_a_decision_is_about_its_exact_text_and_overrules_no_refusal(endpoint):
    lie = QUERIES.replace("45", "54")
    endpoint.answer = writing({"tracking": TRACKING, "queries": lie})
    decisions = [
        WordingDecision(id=id, text=text, accepted=True) for id, text in [("tracking", "Built"), ("queries", lie)]
    ]
    report = run(endpoint, wording=decisions)
    assert (by_id(report)["tracking"].status, by_id(report)["queries"].status) == ("pending", "refused")


def test_the_policy_may_accept_what_passes_unless_a_person_rejected_it(endpoint):
    pool = inputs(*sample_inputs().entries, policy={"gate": {"hold_new_wording": False}})
    endpoint.answer = writing({"tracking": TRACKING, "queries": QUERIES})
    report = rerun(run(endpoint, pool), {"queries": False}, pool)
    assert [report.status, *(by_id(report)[id].status for id in ("tracking", "queries"))] == [
        "ready",
        "accepted",
        "rejected",
    ]


def test_a_line_that_a_rejection_makes_room_for_is_the_candidates_own(endpoint):
    facts = [fact(f"Opened depot d{n} in town t{n} on street s{n}.", id=f"n{n}") for n in range(55)]
    pool = inputs(job(*facts))
    texts = {f"n{n}": f"Opened depot d{n} on street s{n} in town t{n}" for n in range(55)}
    endpoint.answer = writing(texts, (texts["n0"], ["n0"]), inputs=pool)
    draft = run(endpoint, pool)
    waiting = {id for id, new in by_id(draft).items() if new.status == "pending"}
    assert waiting == {SUMMARY, *printed(draft)}

    done = rerun(draft, {id: id != SUMMARY for id in waiting}, pool)
    newcomers = [line for line in done.lines if line.id not in waiting]
    assert newcomers
    assert all(f"{line.text}." == line.facts[0].text for line in newcomers)
    assert done.status == "ready"


def test_a_failed_or_absent_answer_fails_the_run_and_keeps_what_was_paid_for(endpoint):
    write = writing({"tracking": TRACKING})
    endpoint.answer = lambda body: write(body) if len(endpoint.requests) == 1 else failure(401)
    report = run(endpoint)
    assert (report.status, report.lines, [bool(call.error) for call in report.calls]) == ("failed", (), [False, True])
    assert report.error == report.calls[1].error
    unasked = tailor(sample_inputs(), BACKEND, options_for(endpoint))
    assert (unasked.report.status, unasked.pdf) == ("failed", None)
