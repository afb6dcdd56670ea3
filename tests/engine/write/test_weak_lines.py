import pytest

from hermes_resume.engine.advice.weak_lines import weak_lines
from tests.builders import fact, inputs, job, project
from tests.engine.write.helping import confirmed, job_report


def faults(person, *asks):
    return [(weak.line.text, weak.fault) for weak in weak_lines(*job_report(person, "Clerk", *asks))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Cut the filing backlog by 40%", []),
        ("Trained twelve new clerks", []),
        ("Responsible for 6 tills", ["duty"]),
        ("In charge of the post room", ["duty", "unmeasured"]),
        ("Moved the archive in 2019", ["unmeasured"]),
        ("Prepare invoices for 80 customers", ["tense"]),
        ("Planned and deliver 4 inductions", ["tense"]),
        ("Stock counts at 3 depots", []),
        ("Employee of the Month, Harbour Medal", []),
        ("Promoted to senior clerk", []),
    ],
)
def test_a_line_of_a_job_that_has_ended(line, expected):
    assert [fault for _, fault in faults(inputs(job(line, start=2018, end=2020)))] == expected


def test_a_current_job_may_have_duties_beside_finished_work():
    assert faults(inputs(job("Prepare invoices for 80 customers", "Cut the filing backlog by 40%"))) == []


def test_only_the_later_of_two_lines_with_one_verb_is_marked():
    arguments = job_report(inputs(job("Managed 6 tills", "Managed a fleet of 14 vans")), "Clerk")
    assert [(weak.line, weak.fault) for weak in weak_lines(*arguments)] == [(arguments[1].lines[1], "repeated")]


def test_filler_that_a_lesson_prints_gets_one_question():
    lesson = {"id": "show-it", "kind": "prefer_fact", "fact": "duties"}
    person = inputs(job(fact("Other duties as assigned", id="duties")), policy={"lessons": [lesson]})
    assert faults(person) == [("Other duties as assigned", "filler")]


def test_an_award_is_no_deed():
    person = inputs(job("Managed 6 tills"), project("Won the county bookkeeping prize", name="Prizes", type="award"))
    assert faults(person) == []


def test_the_postings_word_is_offered_once_the_ask_is_confirmed():
    person = inputs(job(fact("Arranged the summer fair for 300 guests", id="fair")))
    assert faults(person, "Event planning") == []
    [weak] = weak_lines(*job_report(confirmed(person, "Event planning", "fair"), "Clerk", "Event planning"))
    assert weak.question == "The posting says “event planning”. Would you call it that?"


def test_a_word_that_the_line_has_is_not_offered():
    person = confirmed(inputs(job(fact("Planned 9 events", id="fair"))), "Event planning", "fair")
    assert faults(person, "Event planning") == []
