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


def only(converted, kind):
    (entry,) = (entry for entry in converted.inputs.entries if entry.type == kind)
    return entry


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
    assert roles(only(converted, "education")) == [("BS, Maths", "2018", ["Grade: 3.9"])]
    assert roles(only(converted, "award")) == [("", "", ["Golden Anchor"])]
    assert profile.certifications[0].issuer == "Harbour Trust"
    for kept in ("one spring", "floor: 3", "https://t.example"):
        assert kept in notes(converted)


def test_rendercv_entries_are_placed_by_their_keys():
    converted = read_rendercv(RENDERCV)
    profile, (job, project, papers, _) = converted.inputs.profile, converted.inputs.entries
    assert roles(job) == [("Lead", "Mar 2022 – Present", ["Ran the depot", "Hired 4 drivers", "Cut waits by 9%"])]
    assert (project.name, project.url) == ("Tides", "https://tides.example")
    assert (profile.phone, profile.summary) == ("0171 5550", "Builds quiet systems.")
    assert profile.links == ("https://github.com/noor",)
    assert profile.skills.provable == {"Languages": ("Python", "AWS (S3, RDS)")}
    assert (profile.languages, profile.certifications[0].name) == (("Dutch (Fluent)",), "First Aid")
    assert (papers.type, papers.heading, roles(papers)) == (
        "publication",
        "Papers",
        [("", "", ["On Tides, Noor Vance"])],
    )
    assert "Pond" in notes(converted)


CAREER = json.dumps(
    {
        "basics": {"name": "Noor Vance"},
        "volunteer": [{"organization": "Harbour Trust", "position": "Trustee", "highlights": ["Chaired the audit"]}],
        "education": [
            {"institution": "Alder Bay", "studyType": "MSc", "endDate": "2020", "score": "Distinction"},
            {"institution": "Alder Bay", "studyType": "BSc", "endDate": "2018", "courses": ["Tides", "Optics"]},
        ],
        "awards": [{"title": "Golden Anchor", "awarder": "Port Guild", "date": "2021-05"}, {"title": "Dean's List"}],
        "publications": [{"name": "On Tides", "publisher": "Shore Press", "releaseDate": "2022"}],
        "projects": [{"name": "Reading the sea", "type": "talk", "entity": "TideConf"}],
        "memberships": ["Port Guild"],
        "boardSeats": [{"name": "Ferry Co-op", "summary": "Kept the minutes"}],
        "certificates": [{"name": "First Aid", "validity": "expires Feb 2031"}],
        "references": [{"name": "Ines Roke", "reference": "A fine colleague"}],
    }
)


def test_each_part_of_a_career_is_an_entry_of_its_kind():
    converted = read_json_resume(CAREER)
    assert {(entry.type, entry.heading, entry.label): roles(entry) for entry in converted.inputs.entries[:-1]} == {
        ("volunteering", "", "Harbour Trust"): [("Trustee", "", ["Chaired the audit"])],
        ("education", "", "Alder Bay"): [
            ("MSc", "2020", ["Distinction"]),
            ("BSc", "2018", ["Coursework: Tides; Optics"]),
        ],
        ("award", "", ""): [("", "", ["Golden Anchor, Port Guild, May 2021", "Dean's List"])],
        ("publication", "", ""): [("", "", ["On Tides, Shore Press, 2022"])],
        ("talk", "", ""): [("", "", ["Reading the sea, TideConf"])],
        ("membership", "", ""): [("", "", ["Port Guild"])],
        ("other", "Board seats", ""): [("", "", ["Ferry Co-op: Kept the minutes"])],
    }
    assert str(converted.inputs.profile.certifications[0].expires) == "2031-02-28"
    assert "Ines Roke" in notes(converted)


BULLETS = "<ul><li><p>Cut <b>waits</b> &amp; *costs*</p></li><li>Hired 4</li></ul>"
REACTIVE_4 = {
    "basics": {
        "name": "Noor Vance",
        "headline": "Lead",
        "location": "Tacoma, WA",
        "url": {"href": "https://n.example"},
    },
    "sections": {
        "summary": {"content": "<p>Runs depots.</p>"},
        "experience": {
            "items": [
                {"company": "Larkspur", "position": "Lead", "date": "2020 to 2024", "summary": BULLETS},
                {"company": "Quillon", "position": "Clerk", "visible": False},
            ]
        },
        "education": {"items": [{"institution": "Alder Bay", "studyType": "BS", "score": "3.9", "date": "2018"}]},
        "languages": {"items": [{"name": "Dutch", "description": "Fluent", "level": 4}]},
        "custom": {"a1": {"name": "Sailing", "items": [{"name": "Won the regatta", "url": {"href": ""}}]}},
    },
}
REACTIVE_5 = {
    "basics": {
        "name": "Noor Vance",
        "headline": "Lead",
        "location": "Tacoma, WA",
        "website": {"url": "https://n.example"},
    },
    "summary": {"content": "<p>Runs depots.</p>"},
    "sections": {
        "experience": {
            "items": [
                {
                    "company": "Larkspur",
                    "roles": [{"position": "Lead", "period": "2020 - 2024", "description": BULLETS}],
                },
                {"company": "Quillon", "position": "Clerk", "hidden": True},
            ]
        },
        "education": {"items": [{"school": "Alder Bay", "degree": "BS", "grade": "3.9", "period": "2018"}]},
        "languages": {"items": [{"language": "Dutch", "fluency": "Fluent"}]},
    },
    "customSections": [{"type": "summary", "title": "Sailing", "items": [{"content": "<p>Won the regatta</p>"}]}],
}


@pytest.mark.parametrize("data", [REACTIVE_4, REACTIVE_5], ids=["4", "5"])
def test_reactive_resume_is_read_and_what_was_hidden_stays_unprinted(data):
    converted = read_json_resume(json.dumps(data))
    profile, other = converted.inputs.profile, only(converted, "other")
    assert roles(only(converted, "work_experience")) == [("Lead", "2020 – 2024", ["Cut waits & *costs*", "Hired 4"])]
    assert roles(only(converted, "education")) == [("BS", "2018", ["Grade: 3.9"])]
    assert (other.heading, roles(other)) == ("Sailing", [("", "", ["Won the regatta"])])
    assert (profile.headline, profile.summary, profile.location) == ("Lead", "Runs depots.", "Tacoma, WA")
    assert (profile.links, profile.languages) == (("https://n.example",), ("Dutch (Fluent)",))
    assert "Quillon" in notes(converted)


@pytest.mark.parametrize(
    ("read", "text"),
    [(read_json_resume, JSON_RESUME), (read_json_resume, CAREER), (read_rendercv, RENDERCV)],
    ids=["json", "career", "yaml"],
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
    sections = dict.fromkeys(
        ["work", "projects", "education", "skills", "languages", "certificates", "awards", "x"], (item, odd)
    )
    assert read_json_resume(json.dumps({"basics": item, **sections})).inputs.profile.name
    reactive = {key: {"items": [item, odd], "content": odd} for key in [*sections, "experience", "summary", "custom"]}
    assert read_json_resume(
        json.dumps({"basics": item, "sections": reactive, "customSections": odd})
    ).inputs.profile.name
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
