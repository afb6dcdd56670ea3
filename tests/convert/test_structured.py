import json

import pytest

from hermes_resume.convert.structured.json_resume import read_json_resume
from hermes_resume.convert.structured.rendercv import read_rendercv
from pool.errors import UserError
from pool.folder import read_candidate, write_candidate
from pool.periods import format_period

JSON_RESUME = json.dumps(
    {
        "basics": {"name": "Noor Vance", "profiles": [{"network": "Git", "url": "https://git.example/_noor_"}]},
        "work": [
            {
                "name": "Larkspur",
                "position": "Lead",
                "startDate": "2022-03-01",
                "highlights": ["Ran **4** [teams](https://t.example)"],
            },
            {
                "name": "Larkspur",
                "position": "Clerk",
                "startDate": "2019",
                "endDate": "2021",
                "summary": "Filed claims",
            },
            {"company": "Quillon", "startDate": "one spring", "desk": {"floor": 3}},
        ],
        "education": [
            {"institution": "Alder Bay", "studyType": "BS", "area": "Maths", "endDate": "2018", "score": 3.9}
        ],
        "certificates": [{"name": "First Aid", "issuer": "Harbour Trust"}],
        "skills": [{"name": "Backend", "keywords": ["Python"]}, {"name": "Welding"}],
        "awards": [{"title": "Golden Anchor"}],
    }
)
RENDERCV = """cv:
  name: Noor Vance
  phone: 0171 5550
  social_networks: [{network: GitHub, username: noor}, {network: Pond, username: nv}]
  sections:
    about_me: [Builds *quiet* systems.]
    Where I have been:
      - company: Larkspur
        position: Lead
        start_date: 2022-03
        highlights:
          - Ran the depot
            - Hired 4 drivers
            - Cut waits by 9%
    projects: [{name: "[Tides](https://tides.example)", date: 2021, summary: Forecast the tides}]
    skills: [{label: Languages, details: "Python, AWS (S3, RDS)"}]
    languages: [{label: Dutch, details: Fluent}]
    certifications: [{bullet: First Aid}]
    papers: [{title: On Tides, authors: ["*Noor Vance*"]}]
"""


def notes(converted):
    return "\n".join(note.text for entry in converted.inputs.entries for role in entry.roles for note in role.notes)


def roles(entry):
    return [(role.title, format_period(role.period), [fact.text for fact in role.facts]) for role in entry.roles]


def test_a_json_resume_loses_nothing():
    converted = read_json_resume(JSON_RESUME)
    profile = converted.inputs.profile
    assert roles(converted.inputs.entries[0]) == [
        ("Lead", "Mar 2022 – Present", ["Ran 4 teams"]),
        ("Clerk", "2019 – 2021", ["Filed claims"]),
    ]
    assert profile.links == ("https://git.example/_noor_",)
    assert profile.skills.provable == {"Backend": ("Python",), "Skills": ("Welding",)}
    assert (profile.education[0].degree, profile.education[0].dates) == ("BS, Maths", "2018")
    assert profile.certifications[0].issuer == "Harbour Trust"
    for kept in ("one spring", "floor: 3", "3.9", "Golden Anchor", "https://t.example"):
        assert kept in notes(converted)


def test_rendercv_entries_are_placed_by_their_keys():
    converted = read_rendercv(RENDERCV)
    profile, (job, project, _) = converted.inputs.profile, converted.inputs.entries
    assert roles(job) == [("Lead", "Mar 2022 – Present", ["Ran the depot", "Hired 4 drivers", "Cut waits by 9%"])]
    assert (project.name, project.url) == ("Tides", "https://tides.example")
    assert (profile.phone, profile.summary) == ("0171 5550", "Builds quiet systems.")
    assert profile.links == ("https://github.com/noor",)
    assert profile.skills.provable == {"Languages": ("Python", "AWS (S3, RDS)")}
    assert (profile.languages, profile.certifications[0].name) == (("Dutch (Fluent)",), "First Aid")
    assert "On Tides; authors: Noor Vance" in notes(converted)
    assert "Pond" in notes(converted)


@pytest.mark.parametrize(
    ("read", "text"), [(read_json_resume, JSON_RESUME), (read_rendercv, RENDERCV)], ids=["json", "yaml"]
)
def test_a_draft_survives_a_folder(read, text, tmp_path):
    write_candidate(read(text).inputs, tmp_path)
    assert read_candidate(tmp_path).inputs == read(text).inputs


@pytest.mark.parametrize(
    "odd", [None, True, 7, "", "\0", "x" * 4100, [], [[None, "a"]], {"a": {"b": 1}}], ids=lambda odd: repr(odd)[:12]
)
def test_any_value_in_any_place_gives_a_draft(odd):
    keys = "name label summary email url location profiles position startDate highlights keywords institution language"
    item = dict.fromkeys([*keys.split(), "details", "date", "website", "social_networks"], odd)
    sections = dict.fromkeys(["work", "projects", "education", "skills", "languages", "certificates"], (item, odd))
    assert read_json_resume(json.dumps({"basics": item, **sections})).inputs.profile.name
    del item["position"], item["institution"]
    assert read_rendercv(json.dumps({"cv": {**item, "sections": sections}})).inputs.profile.name


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (read_json_resume, '{"basics": ', "line 1"),
        (read_json_resume, "[]", "isn't a JSON Resume"),
        (read_json_resume, '{"work": [], "work": []}', "twice"),
        (read_json_resume, "[" * 50 + "]" * 50, "nested"),
        (read_rendercv, "name: Noor", "isn't a RenderCV"),
        (read_rendercv, "cv: {name: a, name: b}", "twice"),
    ],
)
def test_a_refusal_names_its_cause(read, text, cause):
    with pytest.raises(UserError, match=cause):
        read(text)
