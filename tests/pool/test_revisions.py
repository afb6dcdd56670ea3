from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import RestrictedError

from pool.edits import AddFact, CorrectFact, HideFact, SetProfile, bind
from pool.errors import ConflictError, UserError
from pool.models import Revision
from pool.revisions import apply_edits, create_candidate, current_revision, find_candidate, revert, verify_chain
from tests.builders import sample_inputs

pytestmark = pytest.mark.django_db


@pytest.fixture
def noor():
    return create_candidate("noor", sample_inputs(), author="ines")


def change(candidate, *edits):
    return apply_edits(candidate, edits, author="ines", reason="Checked with Noor")


def correct(text):
    return CorrectFact(fact="queries", text=text)


def test_an_edit_writes_the_next_revision_and_leaves_the_last(noor):
    first = current_revision(noor)
    apply_edits(noor, [correct("Tuned reports.")], author="ines", reason="Stale", feedback_ids=["abc"])

    second = current_revision(noor)
    assert (second.number, second.parent, second.author, second.feedback_ids) == (2, first, "ines", ["abc"])
    assert second.inputs.find_fact("queries").fact.text == "Tuned reports."
    assert second.edits[0].replaces["text"].startswith("Cut PostgreSQL")
    assert second.parent.inputs == sample_inputs()
    assert list(second.inputs.profile.skills.provable) == ["Languages", "Backend"]


def test_the_candidate_follows_the_profiles_name(noor):
    change(noor, SetProfile(field="name", value="Noor Vance-Okoye"))

    assert find_candidate("noor").name == "Noor Vance-Okoye"


@pytest.mark.parametrize("edits", [[], [HideFact(fact="tides"), HideFact(fact="tides", hidden=False)]])
def test_edits_that_come_to_nothing_write_no_revision(noor, edits):
    with pytest.raises(UserError, match="change nothing"):
        change(noor, *edits)


@pytest.mark.parametrize("slug", ["noor", "Noor Vance", "", "a/b", "x" * 51])
def test_a_taken_or_malformed_slug_is_refused(noor, slug):
    with pytest.raises(UserError, match=f"“{slug}”"):
        create_candidate(slug, sample_inputs(), author="ines")


def test_a_stale_edit_names_the_value_and_the_revision_that_changed_it(noor):
    late = bind([HideFact(fact="tides"), correct("Tuned queries.")], sample_inputs())
    change(noor, correct("Tuned reports."))
    change(noor, HideFact(fact="invoices"))

    with pytest.raises(ConflictError, match=r"now says “Tuned reports.”. That happened in revision 2, by ines"):
        change(noor, *late)
    assert current_revision(noor).number == 3


@pytest.mark.django_db(transaction=True)
def test_two_racing_edits_of_one_fact_give_one_revision_and_one_conflict(noor):
    start = Barrier(2)

    def race(text):
        edits = bind([correct(text)], sample_inputs())
        start.wait()
        try:
            return change(noor, *edits)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        attempts = [threads.submit(race, text) for text in ("Tuned reports.", "Tuned queries.")]

    [conflict] = [attempt.exception() for attempt in attempts if attempt.exception()]
    assert isinstance(conflict, ConflictError)
    assert "revision 2" in str(conflict)
    assert noor.revisions.count() == 2


def test_a_revert_is_a_new_revision_that_keeps_later_unrelated_edits(noor):
    correction = change(noor, correct("Tuned reports."))
    change(noor, HideFact(fact="queries"))

    undone = revert(correction, author="ines", reason="It was right")

    fact = undone.inputs.find_fact("queries").fact
    assert (undone.number, undone.reverts) == (4, correction)
    assert (fact.text, fact.hidden) == (sample_inputs().find_fact("queries").fact.text, True)


def test_a_revert_waits_until_later_changes_of_the_same_value_are_reverted(noor):
    addition = change(noor, AddFact(role="larkspur-role", text="Ran the rota."))
    correction = change(noor, CorrectFact(fact=addition.edits[0].id, text="Ran the weekend rota."))

    with pytest.raises(ConflictError, match=r"Revision 2 can't be reverted.*weekend rota.*revision 3"):
        revert(addition, author="ines", reason="")
    revert(correction, author="ines", reason="")
    assert revert(addition, author="ines", reason="").inputs.entries == sample_inputs().entries


def test_the_first_revision_cannot_be_reverted(noor):
    with pytest.raises(ConflictError, match="nothing came before"):
        revert(current_revision(noor), author="ines", reason="")


def test_history_cannot_be_rewritten_but_a_candidate_can_be_erased(noor):
    revert(change(noor, correct("Tuned reports.")), author="ines", reason="")

    with pytest.raises(IntegrityError, match="never changes"), transaction.atomic():
        noor.revisions.update(reason="Something else")
    with pytest.raises(RestrictedError):
        noor.revisions.get(number=2).delete()
    noor.delete()
    assert not Revision.objects.exists()


def test_the_chain_shows_a_revision_that_was_swapped(noor):
    latest = change(noor, correct("Tuned reports."))
    assert verify_chain(noor) == []

    noor.revisions.filter(number=2).delete()
    latest.inputs_json = latest.inputs_json.replace("Tuned", "Wrote")
    latest.save()

    assert verify_chain(noor) == [2]
