from playwright.sync_api import expect

from pool.revisions import current_revision
from tests.conftest import BACKEND_JOB
from tests.journeys.signing_in import sign_in
from tests.people import member

# Generous, because the worker starts cold: the limit only ends a test that would otherwise hang.
expect.set_options(timeout=60_000)


def test_a_correction_shows_on_the_next_resume_and_can_be_reverted(worker, page, candidate):
    member(candidate, name="oli")
    resume = page.get_by_role("region", name="The resume")

    page.goto("/")
    sign_in(page, "oli")

    page.get_by_role("link", name="Add a posting").click()
    page.get_by_label("The posting's text").fill(f"Backend Engineer\n\n{BACKEND_JOB.job_description}")
    page.get_by_role("button", name="Screen and tailor").click()
    expect(resume).to_contain_text("for 300 depots")

    resume.get_by_role("link", name="for 300 depots").click()
    page.get_by_text("This is wrong or stale").click()
    page.get_by_label("What is true").fill("Built a shipment tracking API in Python and Django for 340 depots.")
    page.get_by_role("button", name="Test it first").click()

    expect(page.locator("del")).to_have_text("300")
    expect(page.locator("ins")).to_have_text("340")
    page.get_by_role("button", name="Approve").click()
    page.get_by_role("button", name="Rerun this job").click()
    expect(resume).to_contain_text("for 340 depots")
    expect(page.locator(".changes ins")).to_have_text("340")

    page.get_by_role("link", name="History").click()
    page.get_by_role("link", name="Correct “Built a shipment").click()
    page.get_by_role("button", name="Revert").click()
    expect(page.get_by_role("status")).to_have_text("Revision 3 undoes revision 2.")
    assert "300 depots" in current_revision(candidate).inputs.find_fact("tracking").fact.text
