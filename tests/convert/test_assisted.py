import json

from hermes_resume.convert import Converted
from hermes_resume.convert.assisted import convert_with_model
from pool.periods import format_period
from tests import builders
from tests.model_server import failure

TEXT = """NOOR VANCE
12 Alder Street, Tacoma | noor@example.com | (253) 555-0142 | git.example/nvance
Larkspur Freight, Dispatcher, 2019 - 2021
• Routed 40 trucks a day
  across three states.
• Never led the night shift.
• Won the Vance Prize.
"""
NOTHING = {"summary": "", "entries": [], "skills": [], "certificates": [], "languages": []}
BY_RULES = Converted(builders.inputs(builders.project(name="Unplaced", notes=[builders.note("Keeps bees.")])), TEXT)


def test_only_the_documents_own_words_are_kept_and_no_contact_details_are_sent(endpoint):
    bullets = ["routed 40 trucks a day across three states", "Routed 400 trucks a day", "Led the night shift."]
    job = {
        "kind": "work_experience",
        "heading": "",
        "name": "Larkspur Freight",
        "title": "Director",
        "dates": "2019 – 2021",
    }
    bullets.append("Won the [hidden 3] Prize.")
    endpoint.answer = lambda body: (
        NOTHING | {"entries": [job | {"bullets": bullets}, job | {"name": "Acme", "bullets": []}]}
    )

    converted = convert_with_model(BY_RULES, endpoint.settings)

    sent = json.dumps(endpoint.requests).casefold()
    assert not [detail for detail in ("noor", "vance", "555", "alder street") if detail in sent]
    entry, unplaced = converted.inputs.entries
    assert (entry.company, entry.roles[0].title, format_period(entry.roles[0].period)) == (
        "Larkspur Freight",
        "Title not found",
        "2019 – 2021",
    )
    assert [fact.text for fact in entry.roles[0].facts] == [
        "Routed 40 trucks a day across three states.",
        "Won the Vance Prize.",
    ]
    assert unplaced == BY_RULES.inputs.entries[0]
    assert [hint.split("“")[1][:10] for hint in converted.hints] == [
        "Director” ",
        "Routed 400",
        "Led the ni",
        "Acme” isn'",
    ]


def test_the_model_helps_with_every_section(endpoint):
    text = f"{TEXT}Tern College, BA History\nGPA 3.8\nChoirs\nSang tenor\nTools: Dispatchly\nForklift licence\n"
    blank = {"heading": "", "name": "", "title": "", "dates": ""}
    entries = [
        blank | {"kind": "education", "name": "Tern College", "title": "BA History", "bullets": ["GPA 3.8", "GPA 4.0"]},
        blank | {"kind": "other", "heading": "Choirs", "bullets": ["Sang tenor"]},
    ]
    lists = {"skills": ["Dispatchly", "Welding"], "certificates": ["Forklift licence"], "languages": ["Welsh"]}
    endpoint.answer = lambda body: NOTHING | lists | {"entries": entries}

    converted = convert_with_model(Converted(BY_RULES.inputs, text), endpoint.settings)

    school, choirs, _ = converted.inputs.entries
    assert (school.company, [fact.text for fact in school.roles[0].facts]) == ("Tern College", ["GPA 3.8"])
    assert (choirs.heading, choirs.roles[0].facts[0].text) == ("Choirs", "Sang tenor")
    assert converted.inputs.profile.skills.provable["Skills"][-1] == "Dispatchly"
    assert converted.inputs.profile.certifications[-1].name == "Forklift licence"
    assert [hint.split("“")[1][:5] for hint in converted.hints] == ["GPA 4", "Weldi", "Welsh"]


def test_a_failing_model_leaves_the_draft_as_it_was(endpoint):
    endpoint.script(failure(401))
    converted = convert_with_model(BY_RULES, endpoint.settings)
    assert converted.inputs == BY_RULES.inputs
    assert "without the model" in converted.hints[0]
