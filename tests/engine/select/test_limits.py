import pytest

from tests.builders import fact, inputs, job, project
from tests.engine.select.cast import choose, ids, reasons, wants

PLANNER = fact("I built a seating planner.", id="planner")
GUESTS = fact("It places 900 guests a week.", id="guests", follows="planner")
MENUS = fact("Costed 40 menus.", id="menus")


def changed(original, **fields):
    return original.model_copy(update=fields)


def test_a_hidden_fact_is_neither_a_line_nor_a_runner_up():
    selection = choose(inputs(job(MENUS, changed(PLANNER, hidden=True))), wants("Planning", "planner"))
    assert (ids(selection), reasons(selection)) == (["menus"], {})


def test_a_dangling_sentence_is_joined_to_its_neighbour_and_cites_both():
    (line,) = choose(inputs(job(PLANNER, GUESTS))).lines
    assert line.text == "Built a seating planner; it places 900 guests a week"
    assert [(cited.id, cited.text) for cited in line.facts] == [("planner", PLANNER.text), ("guests", GUESTS.text)]


@pytest.mark.parametrize(
    "facts", [(changed(PLANNER, hidden=True), GUESTS), (changed(GUESTS, follows=None),), (GUESTS,)]
)
def test_a_dangling_sentence_with_nothing_to_lean_on_is_left_out(facts):
    selection = choose(inputs(job(MENUS, *facts)))
    assert ids(selection) == ["menus"]
    assert "makes no sense" in reasons(selection)["guests"]


def test_hiding_a_follower_keeps_the_fact_that_it_follows():
    (line,) = choose(inputs(job(PLANNER, changed(GUESTS, hidden=True)))).lines
    assert line.text == "Built a seating planner"


def test_a_follower_that_would_make_the_line_too_long_is_left_out():
    selection = choose(inputs(job(PLANNER, changed(GUESTS, text="It places guests" + " and more guests" * 20))))
    assert selection.lines[0].text == "Built a seating planner"
    assert "too long" in reasons(selection)["guests"]


def test_a_follower_reworded_to_stand_alone_is_its_own_line():
    reworded = changed(GUESTS, wording="Placed 900 guests a week")
    assert sorted(ids(choose(inputs(job(PLANNER, reworded))))) == ["guests", "planner"]


def test_what_may_never_be_claimed_does_not_print_from_a_fact_a_wording_or_a_projects_name():
    pool = inputs(
        job(MENUS, fact("Ported the till to Rust.", id="till"), changed(PLANNER, wording="Built a planner in Rust")),
        project(fact("Wrote a parser.", id="parser"), name="Rust Recipes"),
        skills={"never_claim": ["Rust"]},
    )
    selection = choose(pool)
    assert ids(selection) == ["menus"]
    assert all("Rust" in reasons(selection)[key] for key in ["till", "planner", "parser"])


def test_a_framed_skill_prints_only_in_the_fact_that_frames_it_and_not_in_bold():
    pool = inputs(
        job(fact("Entered purchase orders in SAP.", id="orders"), fact("Configured SAP for the group.", id="setup")),
        skills={"with_framing": {"SAP": "Only entered purchase orders."}},
    )
    selection = choose(pool, wants("SAP", "orders", "setup", standing="framed"))
    assert [(line.id, line.bold) for line in selection.lines] == [("orders", ())]
    assert "framing" in reasons(selection)["setup"]


def test_the_candidates_own_alias_of_a_barred_skill_is_barred_too():
    policy = {"terms": [{"name": "Tower cranes", "aliases": ["luffers"]}]}
    pool = inputs(job(MENUS, "Drove luffers."), policy=policy, skills={"never_claim": ["Tower cranes"]})
    assert ids(choose(pool)) == ["menus"]
