import pytest

from tests.builders import fact, inputs, job, project
from tests.engine.select.cast import choose, ids, reasons, wants

JOB = job(
    fact("Cut the month-end close from 9 days to 4.", id="close"),
    fact("Recovered $40,000 of overdue debts.", id="debts"),
    fact("Calmed disruptive clients at the counter.", id="counter"),
)


def taught(*lessons, entries=(JOB,), **profile):
    numbered = [{"id": f"lesson-{n}", **lesson} for n, lesson in enumerate(lessons)]
    return inputs(*entries, policy={"lessons": numbered, "selection": {"max_projects": 0}}, **profile)


def test_a_preferred_fact_comes_straight_after_the_essential_lines():
    selection = choose(taught({"kind": "prefer_fact", "fact": "counter"}))
    assert ids(selection)[selection.essential] == "counter"


def test_a_preferred_fact_brings_its_project_past_the_limit():
    club = project(fact("Ran a tax clinic.", id="clinic"), fact("Recruited volunteers.", id="volunteers"))
    selection = choose(taught({"kind": "prefer_fact", "fact": "volunteers"}, entries=(JOB, club)))
    assert ids(selection)[1:3] == ["clinic", "volunteers"]


def test_a_preferred_fact_still_cannot_name_what_may_never_be_claimed():
    entries = (job(fact("Filed returns in Xero.", id="returns")),)
    pool = taught({"kind": "prefer_fact", "fact": "returns"}, entries=entries, skills={"never_claim": ["Xero"]})
    assert ids(choose(pool)) == []


@pytest.mark.parametrize(
    ("details", "is_avoided"),
    [
        ({}, True),
        ({"retired": "No longer wanted."}, False),
        ({"when": {"roles": ["Accountant"]}}, True),
        ({"when": {"roles": ["Chef"]}}, False),
        ({"when": {"skills": ["postgres"]}}, True),
        ({"when": {"skills": ["Excel"]}}, False),
        ({"when": {"roles": ["Chef"], "skills": ["PostgreSQL"]}}, False),
    ],
)
def test_a_lesson_applies_only_while_its_condition_holds(details, is_avoided):
    pool = taught({"kind": "avoid_fact", "fact": "close", **details})
    selection = choose(pool, wants("PostgreSQL"), wants("Excel", priority="preferred"), title="Senior Accountant")
    assert ("close" in reasons(selection)) is is_avoided
    assert ("close" in ids(selection)) is not is_avoided


def test_the_later_of_two_lessons_about_a_fact_stands():
    assert "close" in ids(
        choose(taught({"kind": "avoid_fact", "fact": "close"}, {"kind": "prefer_fact", "fact": "close"}))
    )


def test_a_banned_phrase_leaves_the_candidates_own_sentence_alone():
    selection = choose(taught({"kind": "avoid_phrase", "text": "disruptive"}))
    assert "Calmed disruptive clients at the counter" in [line.text for line in selection.lines]
