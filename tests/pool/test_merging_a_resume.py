import pytest

from pool.edits import CorrectFact, HideFact, RemoveFromProfile, RemoveItem, SetItem, SetProfile, apply
from pool.merging.resume import Past, edits_to, merge_resume, with_declined
from pool.schema.evidence import Doubt
from tests.builders import fact, inputs, job, project, sample_inputs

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


def test_a_corrected_number_stays_when_the_line_is_reworded():
    first = inputs(job(fact("Trained 4 apprentice welders from Dunmore College", id="trained")))
    current = apply([CorrectFact(fact="trained", text="Trained 6 apprentice welders from Dunmore College")], first)
    draft, past = inputs(job("Was mentor to 4 Dunmore apprentice welders")), Past([first, current])
    (difference,) = merge_resume(current, draft, past, {}).differences
    assert difference.cause == "This line was corrected earlier."
    assert merge_resume(current, draft, past, {difference.key: "both"}).inputs == current


def test_lines_pair_by_meaning(meaning):
    result = merge(inputs(job("Made slow Postgres reporting queries 45% faster.", title="Backend Engineer")))
    assert (result.inputs, len(result.differences)) == (FIRST, 1)


def test_an_unticked_line_stays_out():
    checked = inputs(job("Ran the rota."))
    current = with_declined(checked, inputs(job("Ran the rota.", "Ordered the office stationery.")), checked)
    assert apply(edits_to(current, checked), checked) == current
    assert merge(inputs(job("Ordered stationery for the whole office.")), current).inputs == current


def test_a_renewed_licence_takes_its_date_and_an_older_resume_leaves_it():
    old = inputs(certifications=[{"name": "Forklift Licence, Class B", "expires": "2025-01-31"}])
    new = inputs(certifications=[{"name": "Forklift Licence (B)", "expires": "2030-01-31"}])
    renewed = merge(new, old).inputs
    assert [(c.name, c.expires.year) for c in renewed.profile.certifications] == [("Forklift Licence, Class B", 2030)]
    assert merge(old, renewed).inputs == renewed


def test_a_new_title_joins_its_employer_and_offers_to_end_the_old_role():
    draft = inputs(job("Led the platform team.", title="Head of Platform", start=2025))
    new, old = merge(draft, answer="take").inputs.entries[0].roles
    assert (new.title, new.period.ongoing, old.period.end.year) == ("Head of Platform", True, 2025)
    assert merge(draft).inputs.entries[0].roles[1].period.ongoing


def test_a_degree_does_not_double_in_either_form():
    short = inputs(education=[{"school": "Dunmore College", "degree": "BSc Physics", "dates": "2014 – 2017"}])
    school = job("First-class honours", company="Dunmore College", title="BSc Physics", start=2014, end=2017)
    merged = merge(inputs(school.model_copy(update={"type": "education"})), short).inputs
    assert (len(merged.degrees), len(list(merged.placed_facts()))) == (1, 1)
    assert merge(short, merged).inputs == merged


def test_lists_merge_by_their_kind():
    def listed(kind, *lines):
        return project(*lines, name="", id=kind, type=kind)

    draft = inputs(listed("talk", "Tides for beginners"), listed("award", "Harbour Medal", "Best newcomer"))
    merged = merge(draft, inputs(listed("award", "Harbour Medal"))).inputs
    assert [(entry.type, len(entry.roles[0].facts)) for entry in merged.entries] == [("award", 2), ("talk", 1)]


def test_doubts_carry_over_only_for_what_is_new():
    draft = inputs(job(title="Backend Engineer", id="known"), job(company="See overleaf", id="new"))
    doubts = [Doubt(id=f"d-{about}", about=about, field="company", question="Right?") for about in ("known", "new")]
    merged = merge(draft.model_copy(update={"doubts": doubts})).inputs
    assert [doubt.about for doubt in merged.doubts] == ["see-overleaf"]
    assert apply(edits_to(merged, FIRST), FIRST) == merged
