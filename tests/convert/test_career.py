"""Everything that a resume prints beside its jobs, and the doubts about what was read."""

import pytest

from hermes_resume.convert import convert_resume
from hermes_resume.convert.drafting import draft
from hermes_resume.convert.lines import SourceLine
from pool.confirming import open_doubts
from pool.periods import format_period

JOB = "## Experience\n### Baker, Millrace Bakery\n2019 - 2022\n- Shaped 400 loaves a night\n"


def read(text):
    return convert_resume(f"# Imre Calloway\n\n{text}".encode(), "resume.md").inputs


def roles(inputs, kind):
    return [
        (entry.label, role.title, format_period(role.period), [fact.text for fact in role.facts])
        for entry in inputs.entries
        for role in entry.roles
        if entry.type == kind
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "Orrin University|MSc Botany, 2016 - 2017|Dunmore College|BA Music, 2012 - 2015",
        "MSc Botany, 2016 - 2017|Orrin University|BA Music, 2012 - 2015|Dunmore College",
        "2016 - 2017|MSc Botany|Orrin University|2012 - 2015|BA Music|Dunmore College",
        "Orrin University|MSc Botany|2016 - 2017|Dunmore College|BA Music|2012 - 2015",
        "- MSc Botany, Orrin University, 2016 - 2017|- BA Music, Dunmore College, 2012 - 2015",
    ],
)
def test_each_degree_has_its_own_school_and_dates(lines):
    inputs = read(JOB + "## Education\n" + lines.replace("|", "\n\n"))
    assert roles(inputs, "education") == [
        ("Orrin University", "MSc Botany", "2016 – 2017", []),
        ("Dunmore College", "BA Music", "2012 – 2015", []),
    ]
    assert not inputs.doubts


def test_degrees_at_one_school_share_it_and_keep_their_details():
    inputs = read(
        "## Education\n### Orrin University\nM.S.Ed., 2018, GPA 3.8\n- Thesis: Moss on walls\n\nBA Music, 2015"
    )
    (school,) = inputs.entries
    assert school.company == "Orrin University"
    assert [role[1:] for role in roles(inputs, "education")] == [
        ("M.S.Ed.", "2018", ["GPA 3.8", "Thesis: Moss on walls"]),
        ("BA Music", "2015", []),
    ]
    assert not inputs.unconfirmed


def test_a_degree_that_is_only_expected_says_so():
    inputs = read("## Education\nBA Music, Orrin University\n\nExpected graduation: May 2031")
    assert roles(inputs, "education") == [("Orrin University", "BA Music", "May 2031", ["Expected May 2031"])]


@pytest.mark.parametrize(
    ("heading", "kind", "kept"),
    [
        ("AWARDS", "award", ""),
        ("Selected Publications", "publication", "Selected Publications"),
        ("Talks", "talk", ""),
        ("Memberships", "membership", ""),
        ("HIVES KEPT", "other", "Hives kept"),
    ],
)
def test_a_list_stays_a_section(heading, kind, kept):
    inputs = read(f"{JOB}## {heading}\n- Golden Crust, 2021\n- Rye Society")
    assert [(entry.type, entry.heading) for entry in inputs.entries] == [("work_experience", ""), (kind, kept)]
    assert roles(inputs, kind) == [("", "", "", ["Golden Crust, 2021", "Rye Society"])]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("VOLUNTARY WORK", "volunteering"),
        ("Volunteer Experience", "volunteering"),
        ("Leadership Experience", "other"),
        ("Leadership and Work Experience", "work_experience"),
        ("Research", "work_experience"),
    ],
)
def test_only_paid_work_is_a_job(heading, kind):
    inputs = read(f"{JOB}## {heading}\nTreasurer, Orrin Seed Bank, 2020 - 2021\n- Kept the books")
    assert roles(inputs, kind)[-1] == ("Orrin Seed Bank", "Treasurer", "2020 – 2021", ["Kept the books"])


def test_breaks_and_earlier_jobs_are_entries_of_their_kinds():
    inputs = read(
        f"{JOB}### Career break\n2017 - 2019\n- Sailed to Chile\n\n"
        "Earlier career: Clerk, Alder Bank (2001-2004); Cook, Elm Hotel (1999)"
    )
    assert roles(inputs, "career_break") == [("Career break", "", "2017 – 2019", ["Sailed to Chile"])]
    assert [role[:2] for role in roles(inputs, "earlier_career")] == [("Alder Bank", "Clerk"), ("Elm Hotel", "Cook")]


def test_labels_are_no_skills_and_referees_never_print():
    inputs = read(f"{JOB}## Skills\nOvens:\n\nDeck • Rack\n\nInterests: chess\n## References\nOda Finch, 555-0100")
    assert inputs.profile.skills.provable == {"Ovens": ("Deck", "Rack")}
    assert [placed.fact.text for placed in inputs.placed_facts()] == ["Shaped 400 loaves a night", "chess"]


def test_the_clear_jobs_show_how_to_read_the_others():
    def job(company, title, years):
        return [
            SourceLine(company, 12, company),
            SourceLine(title, 10),
            SourceLine(years, 10),
            SourceLine("Ran things", 10, bullet=True),
        ]

    lines = [
        SourceLine("Imre Calloway", 20),
        SourceLine("Experience", 15),
        *job("Alder Inc.", "Baker", "2020 - 2022"),
        *job("Birch Ltd", "Cook", "2018 - 2020"),
        *job("Head Start", "Floater", "2016 - 2018"),
    ]
    assert roles(draft(lines).inputs, "work_experience")[-1][:2] == ("Head Start", "Floater")


def test_a_bullet_before_an_employer_and_a_header_row_make_no_job():
    lines = [
        SourceLine("Imre Calloway", 20),
        SourceLine("Experience", 15),
        SourceLine("Dates\tEmployer\tPosition", 10),
        SourceLine("Quillon", 11, "Quillon", bullet=True),
        SourceLine("Baker\t2020 - 2022", 10),
        SourceLine("Ran the ovens", 10, bullet=True),
    ]
    assert roles(draft(lines).inputs, "work_experience") == [("Quillon", "Baker", "2020 – 2022", ["Ran the ovens"])]


def test_meaning_tells_what_no_list_has(meaning):
    inputs = read("## Where I've Worked\n### Harbourline | Deckhand\n2019 - 2022\n- Tied up\n## Prizes\n- Best Knot")
    assert roles(inputs, "work_experience")[0][:2] == ("Harbourline", "Deckhand")
    assert roles(inputs, "award") == [("", "", "", ["Best Knot"])]


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("## Experience\n### Baker, Millrace Bakery\n- Shaped loaves", "period", ""),
        (
            "## Experience\nBaker | Details given on request | 2019 - 2020\n- Baked",
            "company",
            "Details given on request",
        ),
        (f"{JOB}## Education\nBA Music, 2015", "company", ""),
        (f"{JOB}## Skills\nRye, Education, Spelt", "skills", "Education"),
    ],
)
def test_what_looks_misread_is_in_doubt(text, field, value):
    assert [(doubt.field, doubt.value) for doubt in open_doubts(read(text))] == [(field, value)]
