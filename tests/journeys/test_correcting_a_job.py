from playwright.sync_api import expect

from hermes_resume.jobs.models import JobPosting
from tests.conftest import BACKEND_JOB
from tests.journeys.signing_in import sign_in
from tests.people import member

COPIED = f"""Marrow Staffing logo
Marrow Staffing
Share
Show more options
Backend Engineer
Denver, CO · 2 days ago · 48 applicants
Hybrid
Full-time
Easy Apply
Save
About the job
{BACKEND_JOB.job_description}"""


def test_a_pasted_job_is_corrected_found_by_city_and_opened(page, live_server, candidate, finish_runs):
    member(candidate, name="oli")
    # Any page of the test's own server will do for the employer's.
    link = f"{live_server.url}/c/noor/jobs/upload"
    page.goto("/c/noor/jobs/new")
    sign_in(page, "oli")
    page.get_by_label("The posting's text").fill(COPIED)
    page.locator("main form button.primary").click()
    page.wait_for_url("**/runs/*")
    finish_runs()
    expect(page.locator(".job-details")).to_contain_text("Marrow Staffing · Denver, CO", timeout=60_000)

    page.get_by_role("link", name="Edit details").click()
    page.get_by_label("Company").fill("Marrow Logistics")
    page.get_by_label("Link").fill(link)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/runs/*")
    finish_runs()
    expect(page.locator(".job-details")).to_contain_text("Marrow Logistics · Denver, CO", timeout=60_000)
    assert JobPosting.objects.get().latest_run.report.reading.company == "Marrow Logistics"

    page.goto("/c/noor/jobs")
    page.get_by_role("searchbox").fill("denver")
    page.get_by_role("button", name="Show").click()
    page.wait_for_url("**search=denver*")
    expect(page.locator(".job-list li")).to_contain_text("Marrow Logistics · Denver, CO")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the posting").click()
    expect(opened.value).to_have_url(link)
