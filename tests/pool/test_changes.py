import pytest

from pool.changes import describe
from pool.edits import AddLesson, AddToProfile, CorrectFact, HideFact, MoveItem, RewordFact, SetItem, SetPolicy
from tests.builders import fact, inputs, job, period

START = inputs(job(fact("Ran the night shift.", id="shift"), "Trained six porters.", id="inn", title="Supervisor"))
WHERE = "Supervisor at Larkspur Freight"


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        (CorrectFact(fact="shift", text="Ran days."), (f"Fact ({WHERE})", "Ran the night shift.", "Ran days.")),
        (RewordFact(fact="shift", text="Ran nights."), (f"Wording ({WHERE})", "Ran the night shift.", "Ran nights.")),
        (HideFact(fact="shift"), (f"Never print ({WHERE})", "Ran the night shift.", "")),
        (SetPolicy(field="screening.pass_score", value=55), ("Policy: Lowest score that passes", "40", "55")),
        (AddToProfile(field="skills.never_claim", value="Go"), ("Profile: skills › never claim", "", "Go")),
        (
            SetItem(type="role", id="inn-role", field="period", value=period(2021, 2023)),
            (f"{WHERE}: period", "Jan 2021 – Present", "Jan 2021 – Dec 2023"),
        ),
        (
            AddLesson(lesson={"kind": "prefer_fact", "fact": "shift", "when": {"roles": ["Manager"]}}),
            ("New lesson", "", "Prefer “Ran the night shift.” for Manager jobs"),
        ),
        (
            MoveItem(type="fact", id="shift", position=1),
            ("Moved fact “Ran the night shift.”", f"Position 1 ({WHERE})", f"Position 2 ({WHERE})"),
        ),
    ],
)
def test_an_edit_reads_without_ids(edit, change):
    assert describe([edit], START) == (change,)


def test_a_correction_shows_the_wording_that_it_retires():
    start = inputs(job(fact("Ran the night shift.", id="shift", wording="Ran nights."), title="Supervisor"))

    changes = describe([CorrectFact(fact="shift", text="Ran days.")], start)

    assert changes[1] == (f"Wording ({WHERE})", "Ran nights.", "Ran days.")
