import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.posting.files.web_pages import read_page
from pool.errors import UserError

JOB = {"@type": "JobPosting", "title": "Cook &amp; Baker", "description": "<p>Bake bread.</p>"}
MENU = "".join(f'<a href="/{n}">Menu item {n}</a>' for n in range(8))
STORY = "You will shape and bake sourdough for three shops, starting before dawn and working with two others. " * 3
ARTICLE = f"<h1>Night Baker</h1><p>{STORY}</p><h2>Requirements</h2><ul><li>Two years of laminating dough</li></ul>"


def page(data, body=""):
    script = data if isinstance(data, str) else json.dumps(data)
    return f'<html><head><script type="application/ld+json">{script}</script></head><body>{body}</body></html>'


@pytest.mark.parametrize(
    "data",
    [
        JOB,
        [{"@type": "WebSite"}, JOB, JOB],
        {"@graph": [{**JOB, "@type": ["JobPosting"]}]},
        {**JOB, "description": "&lt;p&gt;Bake bread.&lt;/p&gt;"},
        {**JOB, "jobLocation": 7, "baseSalary": {"value": [1]}, "hiringOrganization": [None]},
        json.dumps(JOB).replace("Cook ", "Cook\n\t"),
    ],
)
def test_a_job_posting_is_found_however_it_is_written(data):
    job = read_page(page(data))
    assert (job["title"], job["job_description"]) == ("Cook & Baker", "<p>Bake bread.</p>")


def test_employer_place_and_pay_are_read():
    job = {
        **JOB,
        "hiringOrganization": {"@id": "#us"},
        "jobLocation": [{"address": {"addressLocality": "Guelph", "addressCountry": {"name": "CA"}}}],
        "jobLocationType": "TELECOMMUTE",
        "qualifications": "A food safety card",
        "baseSalary": {"currency": "CAD", "value": {"minValue": 21.5, "maxValue": "24", "unitText": "HOUR"}},
    }
    found = read_page(page({"@graph": [job, {"@id": "#us", "name": "Crumbwell"}]}))
    assert (found["company_name"], found["location"]) == ("Crumbwell", "Guelph, Canada (Remote)")
    assert "CAD 21.50 - 24 per hour" in found["job_description"]
    assert "A food safety card" in found["job_description"]


def test_broken_json_gives_the_main_text():
    body = f"<nav>{MENU}</nav><main>{ARTICLE}</main><footer>{MENU}</footer>"
    text = read_page(page('{"@type": "JobPosting", "title": "\\q', body))["job_description"]
    assert all(words in text for words in ("Night Baker", "sourdough", "Requirements", "laminating"))
    assert "Menu item" not in text


@pytest.mark.parametrize("body", ["", f"<nav>{MENU}</nav>", f"<noscript>{STORY}</noscript>"])
def test_a_page_that_a_script_draws_is_refused(body):
    with pytest.raises(UserError, match="paste its text"):
        read_page(f'<html><body>{body}<div id="app"></div><script>draw()</script></body></html>')


def test_the_main_text_keeps_its_headings():
    parts = "".join(f"<h3><strong>{name}</strong></h3><p>{name}: {STORY}</p>" for name in ("Required", "Preferred"))
    text = read_page(f"<html><body><div>{MENU}</div><div>{parts}</div></body></html>")["job_description"]
    assert [line for line in text.splitlines() if line.startswith("#")] == ["## Required", "## Preferred"]


def test_of_several_jobs_only_the_one_in_the_headline_is_taken():
    jobs = [JOB, {**JOB, "title": "Miller"}]
    assert read_page(page(jobs, "<h1>Miller</h1>"))["title"] == "Miller"
    with pytest.raises(UserError, match="several jobs"):
        read_page(page(jobs, "<h1>Open roles</h1>"))


KEYS = "title description hiringOrganization jobLocation applicantLocationRequirements baseSalary employmentType skills"
INNER_KEYS = "@id name address addressCountry addressLocality value minValue maxValue unitText currency"
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1e308, "", "CA", "12,5", "<p>", "&lt;b&gt;", "\0", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(INNER_KEYS.split()), inner, max_size=3),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=4))
def test_any_description_of_a_job_gives_text(fields):
    assert all(isinstance(value, str) for value in read_page(page({**JOB, **fields}, ARTICLE)).values())
