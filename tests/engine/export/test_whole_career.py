import io
import json
from datetime import date

import docx
import pytest

from hermes_resume.convert import convert_resume
from hermes_resume.engine.export.formats import export_resume
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.resume import Citation, Line
from hermes_resume.engine.write.compose import compose
from pool.periods import parse_period
from pool.schema.evidence import Entry, Fact, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Certification, Profile
from pool.schema.sections import SECTIONS
from tests.conftest import BACKEND_JOB, TODAY


def entry(kind, label, title, dates, *texts, heading=""):
    key = f"{kind.replace('_', '-')}-{len(label)}"
    facts = tuple(Fact(id=f"{key}-fact-{number}", text=text) for number, text in enumerate(texts))
    role = Role(id=f"{key}-role", title=title, period=parse_period(dates), facts=facts)
    name = {"company" if SECTIONS[kind].has_company else "name": label}
    return Entry(id=key, type=kind, heading=heading, roles=(role,), **name)


CAREER = Inputs(
    profile=Profile(name="Noor Vance", certifications=(Certification(name="First Aid", expires=date(2041, 2, 14)),)),
    entries=(
        entry("work_experience", "Larkspur", "Lead", "Mar 2022 – Present", "Ran the depot"),
        entry("career_break", "Parental leave", "", "2020 – 2021"),
        entry("earlier_career", "Quillon", "Clerk", "2005 – 2008"),
        entry("personal_project", "Tides", "", "2021", "Forecast the tides"),
        entry("oss_contribution", "Plover", "", "", "Mended the parser"),
        entry("education", "Alder Bay", "BSc", "2018", "GPA: 3.9/4.0", "Thesis on tides", "Coursework: Optics; Law"),
        entry("volunteering", "Harbour Trust", "Trustee", "2019 – 2023", "Chaired the audit"),
        entry("award", "", "", "", "Golden Anchor, Port Guild, 2021", "Dean's List"),
        entry("publication", "On Tides", "", "May 2022", "Printed by Shore Press"),
        entry("talk", "", "", "", "Reading the sea, TideConf"),
        entry("membership", "", "", "", "Port Guild"),
        entry("other", "Ferry Club", "Captain", "2017", "Won the regatta", heading="Sailing"),
        entry("other", "", "", "", "Beekeeping", heading="Interests"),
    ),
)


@pytest.fixture(scope="module")
def report():
    lines = [
        Line(text=fact.text, facts=(Citation(id=fact.id, text=fact.text),), entry=holder.id, role=role.id)
        for holder, role, fact in CAREER.placed_facts()
    ]
    whole = {"resume": compose(CAREER, (), lines, TODAY), "status": "ready"}
    return preview(CAREER, BACKEND_JOB, RunOptions(as_of=TODAY, force=True)).model_copy(update=whole)


def contents(inputs):
    return {
        (held.type, held.heading, held.label, role.title, role.period.end, tuple(fact.text for fact in role.facts))
        for held in inputs.entries
        for role in held.roles
    }


@pytest.mark.parametrize("extension", ["docx", "md", "txt"])
def test_a_document_has_every_section(report, extension):
    content = export_resume(report, CAREER.profile, extension)
    lines = (
        [p.text for p in docx.Document(io.BytesIO(content)).paragraphs] if extension == "docx" else [content.decode()]
    )
    text = "\n".join(lines).casefold()
    for kind, heading, label, title, _, facts in contents(CAREER):
        for words in (heading or SECTIONS[kind].heading, label, title, *facts):
            assert words.casefold() in text


def test_json_resume_uses_the_schemas_own_fields(report):
    resume = json.loads(export_resume(report, CAREER.profile, "json"))
    lists = "work volunteer education awards publications projects interests certificates"
    assert resume.keys() == {"basics", "meta", *lists.split()}
    assert (resume["education"][0]["score"], resume["education"][0]["courses"]) == ("GPA: 3.9/4.0", ["Optics", "Law"])
    assert resume["volunteer"][0]["organization"] == "Harbour Trust"
    assert resume["awards"] == [
        {"title": "Golden Anchor", "awarder": "Port Guild", "date": "2021"},
        {"title": "Dean's List"},
    ]
    assert resume["publications"][0]["releaseDate"] == "2022-05"


def test_a_round_trip_through_json_resume_keeps_every_section_and_an_expiry(report):
    inputs = convert_resume(export_resume(report, CAREER.profile, "json"), "resume.json").inputs
    assert contents(inputs) == contents(CAREER)
    assert inputs.profile.certifications == CAREER.profile.certifications
