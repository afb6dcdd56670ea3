from datetime import date

import pytest

from pool.edits import EDITS, AddEntry, SetProfile, apply, bind, invert
from pool.errors import ConflictError, UserError
from pool.schema.profile import Certification
from tests.builders import job, project, sample_inputs
from tests.pool.edits.strategies import content

START = sample_inputs()


def edit(op, **fields):
    return EDITS.validate_python([{"op": op, **fields}])[0]


def correct(text="Cut query time by 30%."):
    return edit("correct_fact", fact="queries", text=text)


REWORD = edit("reword_fact", fact="queries", text="Sped up reports by 45%.")
REMOVE = edit("remove_item", type="fact", id="queries")
ADD_FACT = edit("add_fact", role="larkspur-role", text="Ran the on-call rota.")
PREFER = edit("add_lesson", lesson={"kind": "prefer_fact", "fact": "tides"})
EVERY_EDIT = [
    (correct(), "truth"),
    (edit("hide_fact", fact="queries"), "truth"),
    (REWORD, "repair"),
    (ADD_FACT, "truth"),
    (AddEntry(entry=project("Drew maps.", name="Atlas")), "truth"),
    (edit("add_term", name="PostgreSQL", aliases=["PG"]), "repair"),
    (PREFER, "repair"),
    (edit("add_lesson", lesson={"kind": "avoid_phrase", "text": "synergy"}), "tuning"),
    (edit("set_profile", field="search.countries", value=["US", "CA"]), "truth"),
    (edit("set_profile", field="skills.provable.Languages", value=None), "truth"),
    (edit("set_profile", field="skills.with_framing.Node.js", value="Side projects only"), "truth"),
    (edit("add_to_profile", field="skills.provable.Cloud", value="AWS"), "truth"),
    (edit("remove_from_profile", field="target_roles", value="Backend Engineer"), "truth"),
    (edit("set_policy", field="screening.pass_score", value=55), "tuning"),
    (edit("set_policy", field="selection.impact_weight", value=5), "tuning"),
    (edit("set_policy", field="page.pages", value=2), "repair"),
    (edit("set_policy", field="gate.max_gaps", value=3), "repair"),
    (edit("set_item", type="role", id="larkspur-role", field="title", value="Staff Engineer"), "truth"),
    (REMOVE, "truth"),
    (edit("remove_item", type="entry", id="larkspur"), "truth"),
    (edit("move_item", type="fact", id="queries", parent="quillon-role", position=9), "truth"),
]


@pytest.mark.parametrize(("example", "kind"), EVERY_EDIT, ids=[example.op for example, _ in EVERY_EDIT])
def test_an_edit_has_its_kind_applies_once_and_can_be_taken_back(example, kind):
    bound = EDITS.validate_json(EDITS.dump_json(bind([example], START)))
    edited = apply(bound, START)

    assert bound[0].kind() == kind
    assert content(edited) != content(START)
    assert content(apply(invert(bound), edited)) == content(START)
    assert content(apply(invert(bind(invert(bound), edited)), START)) == content(edited)
    with pytest.raises(ConflictError):
        apply(bound, edited)


def test_a_correction_retires_the_wording_and_its_inverse_restores_it():
    reworded = apply([REWORD], START)
    bound = bind([correct()], reworded)
    corrected = apply(bound, reworded)

    assert corrected.find_fact("queries").fact.wording == ""
    assert apply(invert(bound), corrected) == reworded


@pytest.mark.parametrize("late", [REWORD, correct("Cut query time by 20%."), REMOVE])
def test_an_edit_is_stale_once_its_fact_says_something_else(late):
    with pytest.raises(ConflictError, match="Cut query time by 30%"):
        bind(bind([late], START), apply([correct()], START))


def test_an_edit_of_a_removed_fact_is_stale_and_names_it():
    with pytest.raises(ConflictError, match=r"Cut PostgreSQL query time.*has been removed"):
        apply(bind([correct()], START), apply([REMOVE], START))


def test_a_removed_fact_leaves_a_tombstone_whose_id_is_not_reused():
    [first] = bind([ADD_FACT], START)
    removed = apply([first, *invert([first])], START)

    assert [fact.id for fact in removed.tombstones] == [first.id]
    assert bind([ADD_FACT], removed)[0].id != first.id


def test_a_known_term_gains_the_new_aliases():
    edits = [edit("add_term", name="PostgreSQL", aliases=["PG"]), edit("add_term", name="postgresql", aliases=["psql"])]

    assert [term.aliases for term in apply(edits, START).policy.terms] == [("PG", "psql")]


def test_values_are_recorded_as_the_schema_stores_them():
    licence = Certification(name="First  Aid", expires=date(2031, 5, 1))
    edits = [SetProfile(field="location", value=" Reno,\nNV "), SetProfile(field="certifications", value=(licence,))]

    assert [bound.value for bound in bind(edits, START)] == [
        "Reno, NV",
        [{"name": "First Aid", "issuer": "", "expires": "2031-05-01"}],
    ]


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ([edit("hide_fact", fact="nope")], "There is no fact “nope”"),
        ([edit("add_fact", role="nope", text="Ran.")], "There is no role “nope”"),
        ([edit("remove_item", type="note", id="nope")], "There is no note “nope”"),
        ([edit("add_lesson", lesson={"kind": "avoid_fact", "fact": "nope"})], "There is no fact “nope”"),
        ([edit("add_lesson", lesson={"kind": "avoid_fact"})], "must name a fact"),
        ([edit("add_lesson", lesson={"kind": "instruction"})], "has text"),
        ([PREFER, PREFER], "already a lesson"),
        ([ADD_FACT, ADD_FACT], "already has the fact"),
        ([correct(), correct()], "changes nothing"),
        ([edit("hide_fact", fact="queries", hidden=False)], "changes nothing"),
        ([edit("set_profile", field="location", value="Tacoma,  WA")], "changes nothing"),
        ([edit("move_item", type="fact", id="mentoring", position=7)], "changes nothing"),
        ([edit("set_profile", field="search.contries", value=[])], "Did you mean “search.countries”"),
        ([edit("set_profile", field="search.countries", value="US")], "search.countries: It must be a list"),
        ([edit("set_profile", field="name.first", value="Noor")], "Did you mean “name”"),
        ([edit("set_profile", field="name", value=" ")], "name: It can't be empty"),
        ([edit("add_to_profile", field="name", value="Noor")], "isn't a list"),
        ([edit("set_policy", field="screening.pass_score", value=101)], "pass_score: .* less than or equal to 100"),
        ([edit("set_policy", field="lessons", value=[])], "has no field “lessons”"),
        ([edit("set_item", type="fact", id="queries", field="id", value="x")], "has no field “id”"),
        ([edit("add_item", type="note", parent="larkspur-role", value={"id": "x"})], "text: Field required"),
        ([edit("remove_item", type="role", id="quillon-role")], "at least one role"),
        ([AddEntry(entry=job(title=""))], "needs a company and a title"),
        ([AddEntry(entry=job(id="quillon"))], "already has .* “quillon”"),
        ([AddEntry(entry=job(START.find_fact("tides").fact))], "already has .* “tides”"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(edits, message):
    with pytest.raises(UserError, match=message) as refusal:
        bind(edits, START)

    assert not isinstance(refusal.value, ConflictError)
