import pytest

from hermes_resume.engine.values.wording import SUMMARY
from tests.builders import fact, inputs, job, sample_inputs
from tests.engine.llm.rewording.runs import QUERIES, TRACKING, by_id, failed_checks, printed, rerun, run
from tests.writers import sent, writing


def test_false_lines_are_kept_out_with_reasons_and_their_facts_print(endpoint):
    lies = {
        "helped": ("Helped move payroll to MySQL", "Led the company-wide payroll move to MySQL"),
        "skill": ("Wrote route planners in Python", "Wrote route planners in Python and Elixir"),
        "moved": ("Renegotiated the fuel contract", "Renegotiated the fuel contract, saving 40%"),
        "status": ("Studying for the PMP exam", "PMP certified after the exam"),
    }
    facts = [fact(own, id=id) for id, (own, _) in lies.items()]
    pool = inputs(job(*facts), job("Saved 40% on paper", company="Quillon Books", start=2015, end=2017))
    endpoint.answer = writing(
        {id: lie for id, (_, lie) in lies.items()}, inputs=pool, doubted=[lie for _, lie in lies.values()]
    )
    report = run(endpoint, pool, accept_wording=True)

    for id, (own, lie) in lies.items():
        new = by_id(report)[id]
        status = "refused" if new.verdict == "refused" else "unchecked"
        assert (new.status, new.text, printed(report)[id]) == (status, lie, own)
        assert new.faults
    assert by_id(report)["skill"].verdict == by_id(report)["moved"].verdict == "refused"
    assert "Elixir" in report.gaps
    assert "Elixir" not in report.resume.model_dump_json()
    assert (report.status, len(report.calls)) == ("ready", 2)


def test_a_reply_can_change_no_title_and_lose_no_line(endpoint):
    def answer(body):
        if "facts" not in sent(body):
            return writing({})(body)
        alias = next(item["id"] for item in sent(body)["facts"] if "tracking" in item["text"])
        texts = [(alias, TRACKING), (alias, "Ran the company"), ("f99", "Flew to Mars"), ("larkspur-role", "Chief")]
        return {"title": "Chief Engineer", "lines": [{"id": id, "text": text} for id, text in texts]}

    endpoint.answer = answer
    report, plain = run(endpoint), run(endpoint, model=None)

    assert printed(report) == {**printed(plain), "tracking": TRACKING}
    assert report.resume.entries_of("work_experience")[0].roles[0].title == "Backend Engineer"
    assert {id for id, new in by_id(report).items() if new.status == "missing"} == {SUMMARY, *printed(plain)} - {
        "tracking"
    }


def test_the_second_opinion_clears_lines_and_can_be_turned_off(endpoint):
    texts = {"tracking": TRACKING.replace("Built", "Engineered"), "queries": QUERIES.replace("Rewrote", "Invented")}
    endpoint.answer = writing(texts, doubted=[texts["queries"]])
    report = run(endpoint)
    assert [by_id(report)[id].verdict for id in texts] == ["supported", "check"]
    assert [call.purpose for call in report.calls] == ["write", "verify"]

    alone = run(endpoint, model=endpoint.settings.model_copy(update={"second_opinion": False}))
    assert (by_id(alone)["tracking"].verdict, len(alone.calls)) == ("check", 1)


def test_a_banned_phrase_binds_the_model_but_not_the_candidate_or_a_name(endpoint):
    lessons = [{"id": word, "kind": "avoid_phrase", "text": word} for word in ("robust", "disruptive", "use")]
    facts = [fact("Calmed disruptive patients at night", id="calmed"), fact("Tracked doses in Excel", id="doses")]
    pool = inputs(job(*facts, company="Robust Robotics"), policy={"lessons": lessons})
    texts = {"calmed": "At night, calmed disruptive patients", "doses": "Used Excel to track doses"}
    endpoint.answer = writing(texts, inputs=pool)
    report = run(endpoint, pool)

    assert report.resume.entries_of("work_experience")[0].name == "Robust Robotics"
    assert printed(report) == {"calmed": texts["calmed"], "doses": "Tracked doses in Excel"}
    assert "avoided_phrase" in {fault.kind for fault in by_id(report)["doses"].faults}


@pytest.mark.parametrize(
    ("text", "cited", "status"),
    [
        (f"{TRACKING}.", ["tracking"], "pending"),
        (f"{TRACKING}.", [], "refused"),
        ("Automated nightly invoice exports for 900 depots.", ["tracking", "invoices"], "refused"),
    ],
)
def test_a_summary_prints_only_as_far_as_its_facts_go(endpoint, text, cited, status):
    endpoint.answer = writing({}, (text, cited))
    report = run(endpoint)
    assert by_id(report)[SUMMARY].status == status
    assert report.resume.summary == (text if status == "pending" else "")
    assert failed_checks(report) == ({"new_wording"} if status == "pending" else set())


def test_only_a_person_puts_a_drafted_summary_in_place_of_their_own(endpoint):
    pool = inputs(*sample_inputs().entries, summary="Likes freight.")
    endpoint.answer = writing({}, (TRACKING, ["tracking"]))
    draft = run(endpoint, pool)
    assert (draft.resume.summary, draft.status) == (f"{TRACKING}.", "held")
    assert "Likes freight" not in str(endpoint.requests)
    accepted = rerun(draft, {SUMMARY: True}, pool)
    assert (accepted.resume.summary, accepted.status) == (f"{TRACKING}.", "ready")
    for report in (rerun(draft, {SUMMARY: False}, pool), run(endpoint, pool, accept_wording=True)):
        assert (report.resume.summary, report.status) == ("Likes freight.", "ready")


def test_a_joined_line_is_rejoined_with_its_bold_in_place(endpoint):
    first = fact("I built a seating planner for venues in Python.", id="planner")
    pool = inputs(job(first, fact("It seats guests at venues.", id="seats", follows="planner")))
    endpoint.answer = writing({"planner": "Built a Python seating planner for venues"}, inputs=pool)
    (line,) = run(endpoint, pool).lines
    assert line.text == "Built a Python seating planner for venues; it seats guests at venues"
    assert ([line.text[start:end] for start, end in line.bold], line.answers) == (["Python"], ("Python",))


def test_a_line_no_longer_answers_what_it_stopped_naming(endpoint):
    endpoint.answer = writing({"tracking": "Built a shipment tracking API for 300 depots"})
    line = next(line for line in run(endpoint).lines if line.id == "tracking")
    assert (line.answers, line.bold) == ((), ())


def test_a_summary_that_repeats_a_bullet_holds_nothing_up(endpoint):
    endpoint.answer = writing({}, ("Mentored two junior engineers through their first releases.", ["mentoring"]))
    report = run(endpoint)
    assert [fault.kind for fault in by_id(report)[SUMMARY].faults] == ["repeat"]
    assert report.status == "ready"
