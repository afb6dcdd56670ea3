import pytest

from pool.edits import AddFact, AddToProfile, CorrectFact, HideFact, RemoveItem, RewordFact, SetProfile, apply
from pool.errors import ConflictError
from pool.ids import entry_id, fact_id, role_id
from pool.importing import export_id_of, import_inputs, mark_export, missing_from_folder
from pool.revisions import apply_edits, current_revision, find_candidate
from tests.builders import fact, inputs, job, role

pytestmark = pytest.mark.django_db

OVENS = "Ran four deck ovens through the early shift."
OVENS_CORRECTED = "Ran three deck ovens through the early shift."
OVENS_EDITED = "Ran four deck ovens through the early morning shift."
ORDERS = "Took wholesale orders from twelve cafes."
STOCK = "Counted flour stock every Friday."
OVENS_ID = fact_id("crumb-co", OVENS)


def handwritten(*texts, company="Crumb & Co", title="Baker", earlier=(), **profile):
    """A folder with no ids, as its reader would derive them."""
    entry = entry_id(company)
    roles = [
        role(*(fact(text, id=fact_id(entry, text)) for text in lines), title=name, id=role_id(entry, name))
        for name, lines in [(title, texts), ("Apprentice", earlier)]
        if lines
    ]
    return inputs(job(company=company, id=entry, roles=roles), **profile)


FIRST = handwritten(OVENS, ORDERS)


@pytest.fixture(autouse=True)
def imported_once(db):
    assert load(FIRST).number == 1


def load(folder, export_id=None):
    return import_inputs("noor", folder, author="ines", export_id=export_id)


def in_the_app(*edits):
    apply_edits(find_candidate("noor"), edits, author="omar", reason="Review")


def now():
    return current_revision(find_candidate("noor")).inputs


def texts():
    return [placed.fact.text for placed in now().placed_facts()]


@pytest.fixture(params=["marked", "mark lost"])
def export(request, tmp_path):
    def export():
        mark_export(current_revision(find_candidate("noor")), tmp_path)
        return now(), export_id_of(tmp_path) if request.param == "marked" else None

    return export


def test_the_same_folder_again_writes_nothing():
    assert load(FIRST) is None


def test_changes_on_both_sides_are_both_kept():
    in_the_app(CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED), AddToProfile(field="languages", value="Dutch"))

    assert load(handwritten(OVENS, STOCK, languages=["Urdu"])).number == 3
    assert texts() == [OVENS_CORRECTED, STOCK]
    assert set(now().profile.languages) == {"Dutch", "Urdu"}
    assert [change.after for change in missing_from_folder(find_candidate("noor"), None)][-1] == OVENS_CORRECTED


def test_a_folder_can_take_back_its_own_change():
    load(handwritten(OVENS_EDITED))
    load(FIRST)

    assert now() == FIRST


def test_a_conflict_is_refused_by_name_and_nothing_is_imported():
    in_the_app(CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED), SetProfile(field="location", value="Ghent"))

    for _ in range(2):
        with pytest.raises(ConflictError, match=r"(?s)“location”.*Ghent.*three deck ovens.*revision 2, by omar"):
            load(handwritten(OVENS_EDITED, ORDERS, STOCK, location="Leuven"))
    assert texts() == [OVENS_CORRECTED, ORDERS]


@pytest.mark.parametrize(
    "edit",
    [
        CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED),
        HideFact(fact=OVENS_ID),
        RewordFact(fact=OVENS_ID, text="Baked at dawn."),
        RemoveItem(type="fact", id=OVENS_ID),
        RemoveItem(type="entry", id="crumb-co"),
        AddFact(role=role_id("crumb-co", "Baker"), text=STOCK),
        SetProfile(field="location", value="Ghent"),
    ],
    ids=lambda edit: edit.op,
)
def test_an_old_folder_undoes_nothing_even_after_an_export_came_back(edit, export):
    in_the_app(edit)

    assert [load(FIRST), load(*export()), load(FIRST)] == [None, None, None]


def test_an_old_export_neither_conflicts_with_nor_undoes_later_corrections(export):
    in_the_app(CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED), AddFact(role=FIRST.entries[0].roles[0].id, text=STOCK))
    exported = export()
    in_the_app(CorrectFact(fact=OVENS_ID, text="Ran two ovens."), HideFact(fact=fact_id("crumb-co", STOCK)))

    assert load(*exported) is None


def test_an_export_can_change_a_correction_that_it_holds_again_and_again(tmp_path):
    in_the_app(CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED))
    mark_export(current_revision(find_candidate("noor")), tmp_path)
    exported = now()

    for text in ("Ran two ovens.", OVENS):
        load(apply([CorrectFact(fact=OVENS_ID, text=text)], exported), export_id_of(tmp_path))
        assert texts() == [text, ORDERS]


def test_a_correction_copied_into_the_folder_by_hand_is_not_a_second_fact():
    in_the_app(CorrectFact(fact=OVENS_ID, text="Minded the bread."))

    assert [load(handwritten("Minded the bread.", ORDERS)), load(FIRST)] == [None, None]


def test_an_edited_fact_keeps_its_id_and_stays_hidden():
    in_the_app(HideFact(fact=OVENS_ID))

    load(handwritten(OVENS_EDITED, ORDERS))

    assert now().find_fact(OVENS_ID).fact == fact(OVENS_EDITED, id=OVENS_ID, hidden=True)
    assert load(handwritten(OVENS_EDITED, ORDERS)) is None


def test_editing_a_fact_retires_a_wording_that_was_left_as_it_was(export):
    in_the_app(RewordFact(fact=OVENS_ID, text="Ran four ovens."))
    exported, export_id = export()
    load(exported, export_id)

    load(apply([CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED, wording="Ran four ovens.")], exported), export_id)

    assert now().find_fact(OVENS_ID).fact == fact(OVENS_CORRECTED, id=OVENS_ID)


def test_a_hidden_fact_can_be_deleted_but_not_replaced_by_what_may_be_itself():
    in_the_app(HideFact(fact=OVENS_ID))

    with pytest.raises(ConflictError, match="four deck ovens"):
        load(handwritten("Baked before dawn.", ORDERS))
    load(handwritten(ORDERS))
    assert texts() == [ORDERS]


def test_a_fact_removed_in_the_app_does_not_come_back_edited_or_in_a_new_role():
    in_the_app(RemoveItem(type="fact", id=OVENS_ID))

    with pytest.raises(ConflictError, match="has been removed"):
        load(handwritten(OVENS_EDITED, ORDERS))
    load(handwritten(ORDERS, earlier=[OVENS, STOCK]))
    assert texts() == [ORDERS, STOCK]


def test_a_fact_moved_to_a_new_role_stays_corrected_and_hidden():
    in_the_app(CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED), HideFact(fact=OVENS_ID))

    load(handwritten(ORDERS, earlier=[OVENS]))

    _, role, moved = now().find_fact(OVENS_ID)
    assert (role.title, moved.text, moved.hidden) == ("Apprentice", OVENS_CORRECTED, True)


def test_a_renamed_employer_and_title_keep_their_facts_and_corrections():
    in_the_app(CorrectFact(fact=OVENS_ID, text=OVENS_CORRECTED))

    revision = load(handwritten(OVENS, ORDERS, company="Crumb Bakery", title="Head Baker"))

    assert [edit.value for edit in revision.edits] == ["Crumb Bakery", "Head Baker"]
    assert now().find_fact(OVENS_ID).fact.text == OVENS_CORRECTED


def test_a_lesson_follows_the_fact_that_it_names():
    lesson = {"id": "ovens-first", "kind": "prefer_fact", "fact": fact_id("crumb-co", OVENS_EDITED)}

    load(handwritten(OVENS_EDITED, ORDERS, policy={"lessons": [lesson]}))

    assert now().policy.lessons[0].fact == OVENS_ID
