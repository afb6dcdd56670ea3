from hypothesis import given, settings

from pool.changes import describe
from pool.edits import EDITS, apply, edits_between, invert
from tests.builders import inputs, job, role, sample_inputs
from tests.pool.edits.strategies import any_inputs, content


@settings(derandomize=True, deadline=None, max_examples=100)
@given(any_inputs(), any_inputs())
def test_any_difference_can_be_stored_described_applied_and_taken_back(old, new):
    edits = EDITS.validate_json(EDITS.dump_json(edits_between(old, new)))

    edited = apply(edits, old)

    assert content(edited) == content(new)
    assert content(apply(invert(edits), edited)) == content(old)
    lists = [edit.field for edit in edits if edit.op in ("add_to_profile", "remove_from_profile")]
    assert len(describe(edits, old)) >= len(edits) - len(lists) + len(set(lists))
    assert {edit.kind() for edit in edits} <= {"truth", "repair", "tuning"}


def test_equal_inputs_need_no_edits():
    assert edits_between(sample_inputs(), sample_inputs()) == ()


def test_moving_one_fact_is_one_edit():
    edits = edits_between(inputs(job("A", "B", "C", "D")), inputs(job("B", "C", "D", "A")))

    assert [edit.op for edit in edits] == ["move_item"]


def test_a_fact_that_changes_role_is_moved_and_leaves_no_tombstone():
    old = inputs(job(roles=[role("A", "B", id="junior"), role(id="senior")]))
    new = inputs(job(roles=[role("A", id="junior"), role("B", id="senior")]))

    assert apply(edits_between(old, new), old) == new


def test_two_people_who_change_different_things_never_conflict():
    def version(*facts, tools=("Git",), never=(), **framing):
        return inputs(job(*facts), skills={"provable": {"Tools": tools}, "never_claim": never, "with_framing": framing})

    start = version("A", "B")
    mine = edits_between(start, version("B", "C", tools=["Git", "Make"], never=["Go"], Perl="Scripts"))
    yours = edits_between(start, version("A", "B", "D", tools=["Git", "Vim"], never=["Rust"], Lua="Games"))

    both = apply(yours, apply(mine, start))

    assert [placed.fact.text for placed in both.placed_facts()] == ["B", "C", "D"]
    assert set(both.profile.skills.provable["Tools"]) == {"Git", "Make", "Vim"}
    assert set(both.profile.skills.never_claim) == {"Go", "Rust"}
    assert set(both.profile.skills.with_framing) == {"Perl", "Lua"}
