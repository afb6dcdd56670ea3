"""What boards, schema.org and JobSpy state in fields of their own reaches the reading."""

import csv
import json

import pytest

from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.engine.posting.files.web_pages import read_page
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.boards.addresses import read_address
from hermes_resume.jobs.boards.services import fetch_job
from pool.errors import FileProblemsError

TEXT = "<p>We route freight, and you will write the services that do it.</p>"
UUID = "0a1b2c3d-0000-4000-8000-000000000001"


@pytest.mark.parametrize(
    ("location", "countries", "workplace"),
    [("Hybrid", ("GB",), "hybrid"), ("Remote", (), "remote"), ("Austin, TX", ("US",), "unstated")],
)
def test_greenhouse_offices_stand_in_for_a_location_that_names_no_place(sites, location, countries, workplace):
    offices = [{"id": 1, "name": "Head office", "location": "Leeds, United Kingdom", "child_ids": []}]
    job = {"id": 7, "title": "Engineer", "content": TEXT, "location": {"name": location}, "offices": offices}
    sites.serve("/boards-api.greenhouse.io/v1/boards/marrow/jobs/7", job)
    reading = read_posting(fetch_job(read_address("boards.greenhouse.io/marrow/jobs/7")))
    assert (reading.countries, reading.workplace) == (countries, workplace)


@pytest.mark.parametrize(
    ("location", "country", "countries"),
    [("Remote", "CA", ("CA",)), ("London", "CA", ("CA",)), ("Remote - Spain", "US", ("ES",)), ("Remote", None, ())],
)
def test_levers_country_settles_an_open_location(sites, location, country, countries):
    categories = {"location": location, "allLocations": [location]}
    job = {"id": UUID, "text": "Engineer", "description": TEXT, "country": country, "categories": categories}
    sites.serve(f"/api.lever.co/v0/postings/marrow/{UUID}", job)
    assert read_posting(fetch_job(read_address(f"jobs.lever.co/marrow/{UUID}"))).countries == countries


def test_ashbys_addresses_and_interns(sites):
    job = {
        "id": UUID,
        "title": "Engineer",
        "descriptionHtml": TEXT,
        "employmentType": "Intern",
        "location": "San Jose",
        "address": {"postalAddress": {"addressLocality": "San Jose", "addressCountry": "Costa Rica"}},
        "secondaryLocations": [
            {"location": "The Mill", "address": {"addressLocality": "Leeds", "addressCountry": "GB"}},
            {"location": "Anywhere", "address": {"postalAddress": None}},
        ],
    }
    sites.serve("/api.ashbyhq.com/posting-api/job-board/marrow", {"jobs": [job]})
    reading = read_posting(fetch_job(read_address(f"jobs.ashbyhq.com/marrow/{UUID}")))
    assert (reading.countries, reading.employment_type) == (("CR", "GB"), "internship")


def described(wrapping="{}", **fields):
    job = json.dumps({"@type": "JobPosting", "title": "Engineer", "description": TEXT, **fields})
    return read_posting(Posting(**read_page(f'<script type="application/ld+json">{wrapping.format(job)}</script>')))


@pytest.mark.parametrize(
    ("fields", "name", "value"),
    [
        ({"experienceRequirements": {"monthsOfExperience": "66"}}, "min_years", 5),
        ({"experienceRequirements": {"monthsOfExperience": 6}}, "min_years", None),
        ({"securityClearanceRequirement": "Top Secret"}, "clearance", "active"),
        ({"securityClearanceRequirement": "Must be able to obtain a Secret clearance"}, "clearance", "obtainable"),
        ({"securityClearanceRequirement": "None"}, "clearance", "none"),
        ({"securityClearanceRequirement": "Not required"}, "clearance", "none"),
        ({"eligibilityToWorkRequirement": "Must be a US citizen"}, "citizenship_required", True),
        ({"employmentType": ["FULL_TIME", "INTERN"]}, "employment_type", "internship"),
    ],
)
def test_schema_orgs_conditions(fields, name, value):
    assert getattr(described(**fields), name) == value


@pytest.mark.parametrize(
    ("salary", "pay"),
    [
        (55000, (55_000, 55_000, "GBP")),
        ({"currency": "USD", "value": "4000", "unitCode": "MON"}, (48_000, 48_000, "USD")),
        ({"currency": "USD", "value": {"minValue": 90000, "unitText": "YEAR"}}, (90_000, None, "USD")),
        (25, None),
    ],
)
def test_schema_orgs_salaries(salary, pay):
    read = described(baseSalary=salary, salaryCurrency="GBP").pay
    assert (read and (read.low, read.high, read.currency)) == pay


@pytest.mark.parametrize("wrapping", ["<![CDATA[{}]]>", "//<![CDATA[\n{}\n//]]>", "/* <![CDATA[ */ {} /* ]]> */"])
def test_applicants_countries_outrank_the_office_even_in_cdata(wrapping):
    reading = described(
        wrapping,
        jobLocationType="TELECOMMUTE",
        jobLocation={"address": {"addressLocality": "Austin", "addressRegion": "TX", "addressCountry": "US"}},
        applicantLocationRequirements=[{"@type": "Country", "name": "CA"}],
    )
    assert (reading.countries, reading.workplace) == (("CA",), "remote")


def jobspy(path, *rows):
    header = ["title", "location", "job_type", "interval", "min_amount", "max_amount", "currency", "is_remote"]
    with path.open("w", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, escapechar="\\").writerows([[*header, "description"], *rows])
    return [path]


def test_jobspys_escapes_terms_and_empty_rows(tmp_path):
    text = "**Requirements**\n\n* 12\\+ years of experience\n* C\\+\\+"
    empty = ["Cook", "", "", "yearly", 1.0, 2.0, "USD", False, ""]
    hourly = ["Engineer", "Denver, CO, US", "parttime", "hourly", 50.0, 60.0, "", True, text]
    left_out = []
    (posting,) = read_posting_files(jobspy(tmp_path / "jobs.csv", hourly, empty), left_out.append)
    reading = read_posting(posting)
    assert (reading.min_years, [skill.name for skill in reading.skills]) == (12, ["C++"])
    assert (reading.workplace, reading.employment_type) == ("remote", "part_time")
    assert (reading.pay.low, reading.pay.high, reading.pay.currency) == (104_000, 124_800, "USD")
    assert [problem.line for problem in left_out] == [3]
    with pytest.raises(FileProblemsError, match="no text"):
        read_posting_files(jobspy(tmp_path / "jobs.csv", empty), left_out.append)


def test_a_table_saved_as_text_is_its_rows_and_prose_is_not(tmp_path):
    table, prose = tmp_path / "table.txt", tmp_path / "prose.txt"
    table.write_text('title\tdescription\nCook\t"Run a café.\nBake."\nMiller\tMill.\n', encoding="utf-16")
    prose.write_text("Role, details\nYou will bake bread.")
    postings = read_posting_files([table, prose])
    assert [posting.title for posting in postings] == ["Cook", "Miller", ""]
    assert postings[0].job_description == "Run a café.\nBake."
