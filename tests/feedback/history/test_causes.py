from datetime import date

import pytest

from feedback.history import causes
from feedback.history.bisection import Span
from feedback.history.causes import explain_revisions, explain_runs
from feedback.history.comparison import changed_parts
from feedback.history.effects import effects_of, jobs_run_since
from feedback.history.replay import would_change
from feedback.proposals.deciding import approve
from feedback.reviews.remarks import give_feedback
from feedback.reviews.wording import decide_wording
from hermes_resume.runs.models import Run
from pool.edits import AddItem, CorrectFact, HideFact, MoveItem, RemoveItem, SetPolicy, SetProfile
from pool.errors import UserError
from pool.revisions import current_revision, revert
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.writers import writing


def depots(count):
    return CorrectFact(fact="tracking", text=f"Built a shipment tracking API in Python and Django for {count} depots.")


def named(changes, words):
    (change,) = (change for change in changes if words in f"{change.label} {change.before} {change.after}")
    return [cause.words for cause in change.causes]


def test_each_line_names_its_own_revision_in_either_direction(run_posting, revise, run_again):
    first = run_posting()
    revise(HideFact(fact="queries"))
    revise(SetPolicy(field="gate.max_gaps", value=9))
    remark = give_feedback(first, author="rae", comment="It was 340", edits=[depots(340)])
    approve(remark.proposal, author="oli")
    second = run_again(first)

    forwards, backwards = explain_runs(first, second), explain_runs(second, first)

    for changes in (forwards, backwards):
        assert named(changes, "45%") == ["revision 2"]
        assert named(changes, "depots") == ["revision 4"]
        assert all(change.causes for change in changes)
    assert {(c.before, c.after) for c in forwards} == {(c.after, c.before) for c in backwards}
    assert next(change for change in forwards if "340" in change.after).causes[0].remark == remark


def test_two_revisions_to_one_part_are_both_named(run_posting, revise, run_again):
    first = run_posting()
    revise(SetProfile(field="location", value="Olympia, WA"))
    revise(SetProfile(field="name", value="Noor Vance-Ito"))

    assert named(explain_runs(first, run_again(first)), "Header") == ["revision 2", "revision 3"]


def test_a_reverted_revision_is_not_blamed(candidate, revise):
    revise(SetProfile(field="location", value="Olympia, WA"))
    undone = revise(depots(340))
    revert(undone, author="oli", reason="Unsure")
    last = revise(depots(340))

    assert named(explain_revisions(candidate.revisions.get(number=1), last), "depots") == ["revision 5"]


def test_hundreds_of_revisions_take_few_looks(candidate, revise):
    for number in range(2, 201):
        revise(depots(340) if number == 137 else SetProfile(field="location", value=f"Dock {number}"))
    looked_at = set()

    def text(revision):
        looked_at.add(revision.number)
        return revision.inputs.find_fact("tracking").fact.text

    assert [cause.words for cause in Span(candidate, 1, 200).causes(text)] == ["revision 137"]
    assert len(looked_at) <= 10


def test_force_explains_a_resume_for_a_skipped_job(run_posting, revise, run_again):
    skipped = run_posting(NURSING_JOB)
    revise(depots(340))
    forced = run_again(skipped, force=True)

    for changes in (explain_runs(skipped, forced), explain_runs(forced, skipped)):
        assert {cause for change in changes for cause in change.causes} == {causes.FORCE}


def test_the_date_explains_a_lapsed_certificate(run_posting, revise, run_again):
    revise(SetProfile(field="certifications", value=[{"name": "Harbour Safety", "expires": "2026-03-31"}]))
    first = run_posting()

    assert named(explain_runs(first, run_again(first, today=date(2026, 4, 2))), "Harbour") == [causes.DATE.words]


def test_a_gate_setting_explains_a_hold(run_posting, revise, run_again):
    first = run_posting()
    revise(SetPolicy(field="gate.min_lines", value=50))

    assert named(explain_runs(first, run_again(first)), "Outcome") == ["revision 2"]


def test_the_model_and_a_decision_on_its_wording_are_told_apart(endpoint, run_posting, run_again, finish_runs):
    endpoint.answer = writing({"tracking": "Developed a shipment tracking API in Python and Django for 300 depots"})
    reworded = run_posting()
    rejected = decide_wording(reworded, {"tracking": False}, author="oli", is_operator=True)
    finish_runs()
    rejected.refresh_from_db()

    assert named(explain_runs(reworded, rejected), "depots") == [causes.WORDING.words]
    assert named(explain_runs(reworded, rejected), "Outcome") == [causes.WORDING.words]
    # The decision stands, but with no model there was nothing for it to decide.
    plain = run_again(rejected, without_model=True)
    assert named(explain_runs(reworded, plain), "depots") == [causes.MODEL.words]


def test_what_no_replay_explains_is_put_down_to_the_engine(run_posting, run_again):
    first = run_posting()
    second = run_again(first)
    older = first.report_json.replace("Built a shipment", "Made a shipment")
    Run.objects.filter(pk=first.pk).update(engine_version="0", report_json=older)

    assert named(explain_runs(Run.objects.get(pk=first.pk), second), "depots") == [causes.ENGINE.words]


def test_runs_of_different_postings_are_refused(run_posting):
    with pytest.raises(UserError, match="different postings"):
        explain_runs(run_posting(), run_posting(NURSING_JOB))


def test_revisions_compare_in_either_direction(candidate, revise):
    first = current_revision(candidate)
    role = first.inputs.entries[1].roles[0].id
    revise(depots(340))
    revise(MoveItem(type="fact", id="mentoring", parent=first.inputs.entries[0].roles[0].id, position=0))
    last = revise(
        AddItem(type="role", value={"id": "analyst", "title": "Analyst"}, parent="quillon"),
        RemoveItem(type="role", id=role),
    )

    for changes in (explain_revisions(first, last), explain_revisions(last, first)):
        assert named(changes, "depots") == ["revision 2"]
        assert named(changes, "Moved") == ["revision 3"]
        assert named(changes, "Analyst") == ["revision 4"]
    assert explain_revisions(last, last) == []


@pytest.mark.parametrize(
    ("edit", "changes"),
    [
        (depots(340), True),
        (SetPolicy(field="gate.min_lines", value=50), True),
        (SetPolicy(field="page.section_order", value=["skills"]), True),
        (SetPolicy(field="gate.min_lines", value=2), False),
        (SetPolicy(field="gate.hold_new_wording", value=False), False),
    ],
)
def test_a_run_is_outdated_only_if_a_rerun_would_differ(run_posting, revise, run_again, edit, changes):
    run = run_posting()

    assert would_change(run, revise(edit), today=TODAY) == changes
    assert bool(explain_runs(run, run_again(run))) == changes


def test_a_revisions_effects_are_the_later_runs_that_show_it(run_posting, revise, run_again):
    first = run_posting()
    revision = revise(depots(340))
    changed = run_again(first)
    run_posting(NURSING_JOB)
    revert(revision, author="oli", reason="Unsure")
    run_posting(BACKEND_JOB.model_copy(update={"company_name": "Kelp Freight"}))

    (effect,) = effects_of(revision, list(jobs_run_since(revision)))

    assert effect.run == changed
    assert "340 depots" in effect.changes[0].after


def test_a_printed_line_that_no_replay_shows_still_follows_its_fact(run_posting, revise, run_again):
    first = run_posting()
    revise(HideFact(fact="tracking"))
    hidden = run_again(first)
    # As if the real page had had room for one more line than the predicted one.
    hidden.report_json = first.report_json

    assert would_change(hidden, revise(depots(340)), today=TODAY)
    assert named(explain_runs(hidden, run_again(hidden)), "depots") == ["revision 3"]


def test_a_move_shows_only_what_moved():
    def order(*rows):
        return {"order:sections": ("Order", "\n".join(rows))}

    assert changed_parts(order("A", "B"), order("New", "A", "B")) == {}
    assert changed_parts(order("A", "B", "C"), order("C", "A", "B")) == {
        "order:sections": ("Order", "C (place 3)", "C (place 1)")
    }
