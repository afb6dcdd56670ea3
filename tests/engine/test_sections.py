"""A whole career on the page: every kind of entry, and the defaults that follow the person."""

import json
from datetime import date

import pytest

from hermes_resume.engine.complete import complete_resume
from hermes_resume.engine.pipeline import preview, tailor
from hermes_resume.engine.render.paragraphs import paragraphs
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.resume import Resume
from hermes_resume.engine.write.defaults import page_for
from pool.schema.evidence import Doubt, Entry, Period
from tests.builders import fact, inputs, job, role
from tests.engine.pages import many_lines, page_texts

TODAY = date(2026, 6, 1)
OPTIONS = RunOptions(as_of=TODAY, force=True)
ANALYST = Posting(
    title="Data Analyst", job_description="Requirements:\n- SQL reports and data dashboards\n- A GPA of 3.5 or more"
)


def entry(type, *facts, title="", start=None, end=None, **fields):
    id = fact(repr((type, facts, title, fields))).id
    dates = {"start": start, "end": end} if start else {"period": Period()}
    return Entry(id=id, type=type, roles=[role(*facts, id=f"{id}-role", title=title, **dates)], **fields)


def printed(pool, posting=ANALYST):
    return [paragraph.text for paragraph in paragraphs(preview(pool, posting, OPTIONS).resume)]


def busy_job(count=70, **fields):
    """Its lines share no words, so that none is dropped as a repeat."""
    texts = (" ".join(f"{word}{n}" for word in line.text.split()[:9]) for n, line in enumerate(many_lines(count)))
    return job(*(f"Built {text}" for text in texts), **fields)


def test_a_student_leads_with_her_degree_and_then_the_job_that_is_like_the_posting():
    facts = ["GPA 3.8", "Dean's List, 2024", "Dean's List, 2025", "Thesis: Tides in narrow harbours"]
    pool = inputs(
        job("Poured coffee for 200 guests a shift.", company="Bean There", title="Barista", start=2024),
        job("Built SQL reports and data dashboards.", company="Quillon", title="Intern", start=2025, end=2025),
        entry("education", *facts, company="Alder Bay College", title="BS Statistics", start=2023, end=2026),
    )
    texts = printed(pool)
    assert texts[2:8] == ["Education", "BS Statistics  |  Alder Bay College  |  Jan 2023 – Expected Dec 2026", *facts]
    assert texts.index("Quillon") < texts.index("Bean There")


def test_a_degree_late_in_a_career_stays_below_the_jobs():
    degree = {"school": "Alder Bay College", "degree": "MBA", "dates": "2025 - 2027"}
    texts = printed(inputs(job("Ran tills.", start=2012), education=[degree]))
    assert texts[-2:] == ["Education", "MBA  |  Alder Bay College  |  2025 – Expected 2027"]


def test_a_full_page_keeps_the_best_of_every_section():
    pool = inputs(
        busy_job(),
        entry("award", *(f"Harbour Prize, {year}" for year in range(2025, 2000, -1))),
        *(entry("volunteering", company=f"Rowing Club {n}", title="Marshal", start=2024) for n in range(30)),
        entry("volunteering", company="Food Charity", title="Trustee", start=2010, end=2015),
        entry("other", "Sailed solo to Skye", heading="Adventures"),
    )
    posting = Posting(title="Charity Accountant", job_description="Requirements:\n- Has worked with a charity trustee")
    report = tailor(pool, posting, OPTIONS).report
    texts = [paragraph.text for paragraph in paragraphs(report.resume)]
    assert report.status == "ready"
    assert "Food Charity  |  Trustee  |  Jan 2010 – Dec 2015" in texts
    assert texts[texts.index("Awards") + 1] == "Harbour Prize, 2025"
    assert texts[-2:] == ["Adventures", "Sailed solo to Skye"]
    assert len(report.resume.entries_of("work_experience")[0].lines) >= 6


def test_with_room_everything_prints_and_a_break_stands_among_the_jobs():
    pool = inputs(
        job("Ran tills.", company="Old Shop", start=2015, end=2018),
        job("Ran audits.", company="New Shop", start=2021),
        entry("career_break", start=2019, end=2020),
        entry("earlier_career", company="First Shop", title="Clerk", start=2010, end=2014),
        *(entry("talk", name=f"On tills, part {n}") for n in range(5)),
        skills={"provable": {"Skills": ["SQL"]}},
        certifications=[{"name": "First aid", "expires": "2031-12-31"}],
    )
    texts = printed(pool)
    expected = ["New Shop", "Career break  |  Jan 2019 – Dec 2020", "Old Shop", "Earlier career"]
    expected += ["First Shop  |  Clerk  |  Jan 2010 – Dec 2014", "SQL", "First aid  |  expires 2031"]
    expected += [f"On tills, part {n}" for n in range(5)]
    assert [text for text in texts if text in expected] == expected


def test_an_open_doubt_holds_the_resume_with_its_question():
    doubt = Doubt(id="d", about="j", field="company", value="References", question="Is “References” an employer?")
    for company, status in ("References", "held"), ("Quillon", "ready"):
        pool = inputs(job("Ran tills.", company=company, id="j")).model_copy(update={"doubts": (doubt,)})
        report = tailor(pool, ANALYST, OPTIONS).report
        assert report.status == status
        assert any(doubt.question in result.detail for result in report.gate) == (status == "held")


@pytest.mark.parametrize(
    ("profile", "paper", "pages"),
    [
        ({"location": "Tacoma, WA", "years_of_experience": 9}, "letter", 1),
        ({"location": "Toronto, Canada"}, "letter", 1),
        ({"location": "Leeds, UK", "years_of_experience": 10}, "a4", 2),
        ({"phone": "+49 30 5550 100"}, "a4", 1),
        (
            {"location": "Leeds, UK", "years_of_experience": 20, "policy": {"page": {"paper": "letter", "pages": 1}}},
            "letter",
            1,
        ),
    ],
)
def test_paper_and_length_follow_the_person_unless_the_policy_says(profile, paper, pages):
    page = page_for(inputs(job("Ran tills."), **profile), TODAY)
    assert (page.paper, page.pages) == (paper, pages)


def test_an_automatic_second_page_is_never_a_few_stray_lines():
    def lines_printed(count, **policy):
        return len(preview(inputs(busy_job(count, start=2005), policy={"page": policy}), ANALYST, OPTIONS).lines)

    one_page = lines_printed(80, pages=1)
    assert lines_printed(one_page + 3) <= one_page
    assert lines_printed(one_page + 3, pages=2) == one_page + 3
    assert lines_printed(one_page + 25) == one_page + 25


def test_the_complete_resume_has_no_budget_and_no_hidden_fact():
    pool = inputs(
        busy_job(130),
        entry("award", "Harbour Prize", fact("Wooden Spoon", hidden=True)),
        entry("talk", name="On tills"),
    )
    complete = complete_resume(pool, TODAY)
    text = "".join(pages := page_texts(complete.pdf))
    assert (complete.faults, len(pages) > 2, text.count("Built")) == ((), True, 130)
    assert [words in text for words in ("Harbour Prize", "On tills", "Wooden Spoon")] == [True, True, False]


def test_a_resume_stored_with_named_sections_opens_whole():
    stored = {
        "page": {"theme": "classic", "paper": "a4", "pages": 1, "section_order": []},
        "header": {"name": "Noor Vance"},
        "sections": ["education", "projects"],
        "experience": [],
        "projects": [{"id": "p", "name": "Tidewatch", "roles": [{"id": "r"}]}],
        "education": [{"name": "BS", "issuer": "Alder Bay", "dates": "2018"}],
    }
    resume = Resume.model_validate_json(json.dumps(stored))
    assert [p.text for p in paragraphs(resume)[1:]] == [
        "Education",
        "BS  |  Alder Bay  |  2018",
        "Projects",
        "Tidewatch",
    ]
    assert Resume.model_validate_json(resume.model_dump_json()) == resume
