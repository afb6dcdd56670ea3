import pytest

from hermes_resume.convert.merging import Past, merge_resume
from pool.edits import CorrectFact, HideFact, RemoveFromProfile, RemoveItem, SetItem, SetProfile, apply
from tests.builders import inputs, job, sample_inputs

FIRST = sample_inputs()


def merge(draft, current=FIRST, answer=None):
    past = Past([FIRST, current])
    result = merge_resume(current, draft, past, {})
    return merge_resume(current, draft, past, {d.key: answer for d in result.differences}) if answer else result


def texts(result):
    return [fact.text for fact in result.inputs.entries[0].roles[0].facts]


def test_known_lines_are_skipped_and_new_ones_join_their_role():
    lines = ["mentored two junior engineers through their first releases", "Ran the on-call rota."]
    result = merge(inputs(job(*lines, company="LARKSPUR FREIGHT, Inc.", title="Backend Engineer")))
    assert (result.differences, len(result.inputs.entries)) == ((), 3)
    assert texts(result)[3:] == ["Ran the on-call rota."]


@pytest.mark.parametrize(("answer", "figures"), [(None, ["45%"]), ("take", ["60%"]), ("both", ["45%", "60%"])])
def test_a_differing_number_is_the_operators_choice(answer, figures):
    line = "Cut PostgreSQL query time by 60% by rewriting the slowest reports."
    result = merge(inputs(job(line, title="Backend Engineer")), answer=answer)
    assert [difference.cause for difference in result.differences] == ["A number differs."]
    assert [word for text in texts(result) for word in text.split() if "%" in word] == figures


def test_titles_dates_and_profile_values_conflict():
    draft = inputs(job(title="Platform Engineer", end=2024), email="new@example.com")
    assert merge(draft).inputs == FIRST
    taken = merge(draft, answer="take").inputs
    (role,) = taken.entries[0].roles
    assert (role.title, role.period.end.year, taken.profile.email) == ("Platform Engineer", 2024, "new@example.com")


def test_an_earlier_spell_is_another_role():
    result = merge(inputs(job("Sorted parcels.", title="Backend Engineer", start=2015, end=2016)))
    assert (result.differences, len(result.inputs.entries[0].roles)) == ((), 2)


@pytest.mark.parametrize(
    "edit",
    [
        CorrectFact(fact="queries", text="Helped tune a database."),
        HideFact(fact="queries"),
        RemoveItem(type="fact", id="queries"),
        RemoveItem(type="note", id="driver-app"),
        RemoveItem(type="entry", id="quillon"),
        SetItem(type="entry", id="quillon", field="company", value="Inkwell"),
        SetItem(type="role", id="quillon-role", field="title", value="Intern"),
        SetItem(type="role", id="quillon-role", field="period", value={}),
        RemoveFromProfile(field="skills.provable.Backend", value="Redis"),
        SetProfile(field="location", value=""),
        SetProfile(field="education", value=[]),
    ],
    ids=lambda edit: edit.op,
)
def test_nothing_comes_back_unasked(edit):
    current = apply([edit], FIRST)
    result = merge(FIRST, current)
    assert (result.inputs, len(result.differences)) == (current, 1)
    assert merge(FIRST, current, "take").inputs != current


def test_a_skill_never_to_claim_stays_out():
    current = apply([SetProfile(field="skills.never_claim", value=["Rust"])], FIRST)
    assert merge(inputs(skills={"provable": {"Backend": ["rust"]}}), current).inputs == current
