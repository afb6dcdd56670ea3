import pytest

from hermes_resume.convert.converted import Items
from pool.confirming import open_doubts
from pool.schema.sections import SECTIONS
from tests.people import client_of, member
from tests.sample_jobs import edit
from tests.web.setup.browsing import OpenForm, now, press, selected, url_of


@pytest.fixture
def operator(candidate):
    return client_of(member(candidate))


@pytest.mark.parametrize("kind", SECTIONS)
def test_every_kind_of_entry_can_be_added_and_edited(operator, candidate, kind):
    OpenForm(operator, "entry-new").save(type=kind, label="Tern Trust", title="Chair", section_heading="Service")
    OpenForm(operator, "evidence", "entry.tern-trust").save(label="Tern Fund")
    entry = now(candidate).entries[-1]
    assert (entry.type, entry.label, entry.heading) == (kind, "Tern Fund", "Service")


def test_loose_notes_are_placed_and_their_entry_then_goes(operator, candidate):
    loose = Items(set()).loose_notes(["Awards: Quill Prize", "First aid"])
    edit(candidate, op="add_entry", entry=loose.model_dump())
    assert operator.get(url_of("evidence")).text.count("Place it<") == 2
    prize, aid = loose.roles[0].notes
    OpenForm(operator, "evidence", f"place.{prize.id}").save(text="Quill Prize", place="section:award")
    OpenForm(operator, "evidence", f"place.{aid.id}").save(place="profile:certifications")
    inputs = now(candidate)
    assert (inputs.entries[-1].type, inputs.entries[-1].roles[0].facts[0].text) == ("award", "Quill Prize")
    assert inputs.profile.certifications[-1].name == "First aid"
    assert loose.id not in [entry.id for entry in inputs.entries]


def test_a_note_moves_to_another_entry(operator, candidate):
    loose = Items(set()).loose_notes(["Nights only"])
    edit(candidate, op="add_entry", entry=loose.model_dump())
    OpenForm(operator, "evidence", f"note.{loose.roles[0].notes[0].id}").save(role="larkspur-role")
    assert now(candidate).entries[0].roles[0].notes[-1].text == "Nights only"


def test_a_doubt_is_settled_by_a_change_or_by_a_word(operator, candidate):
    entry = now(candidate).entries[0]
    for name, about, value in [("company", entry.id, entry.company), ("title", "larkspur-role", entry.roles[0].title)]:
        doubt = {"id": name, "about": about, "field": name, "value": value, "question": f"Is <this> the {name}?"}
        edit(candidate, op="add_item", type="doubt", value=doubt)
    form = OpenForm(operator, "evidence", f"entry.{entry.id}")
    assert form.shown.text.count("Is &lt;this&gt; the company?") == 2
    form.save(label="Larkspur Haulage")
    assert [doubt.id for doubt in open_doubts(now(candidate))] == ["title"]
    press(operator, candidate, "evidence", "settle", "doubt.title")
    assert open_doubts(now(candidate)) == []


def test_a_stale_tab_opens_the_certificate_that_was_selected(operator, candidate):
    for name in ("First aid", "Forklift", "Food safety"):
        OpenForm(operator, "profile", "new-certification.").save(name=name)
    forklift = selected(operator, "profile", f"certification.{len(now(candidate).profile.certifications) - 2}")
    press(operator, candidate, "profile", "remove", "certification.0")
    assert OpenForm(operator, "profile", forklift).values["name"] == ["Forklift"]
