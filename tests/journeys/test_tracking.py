from playwright.sync_api import expect

from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import JobPosting
from tests.conftest import BACKEND_JOB, TODAY
from tests.journeys.signing_in import sign_in
from tests.people import member


def test_a_list_that_updates_leaves_typing_focus_and_ticks_alone(page, candidate, finish_runs):
    member(candidate, name="oli")
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    page.goto("/c/noor/jobs")
    sign_in(page, "oli")

    page.get_by_label("All on this page").check()
    search = page.get_by_role("searchbox")
    search.fill("half a wor")
    finish_runs()
    expect(page.locator(".job-badges")).to_have_text("Ready", timeout=60_000)
    expect(search).to_be_focused()
    expect(search).to_have_value("half a wor")
    expect(page.get_by_role("checkbox", name="Backend Engineer")).to_be_checked()

    page.get_by_role("button", name="Mark applied").click()
    expect(page.get_by_role("link", name="The PDF that was sent")).to_be_visible(timeout=60_000)
    assert JobPosting.objects.get().sent_run == run

    page.get_by_role("link", name="Backend Engineer").click()
    page.get_by_role("tab", name="Tracking").click()
    page.get_by_text("Add an interview, offer or rejection").click()
    page.get_by_label("Note (optional)").fill("With the platform team")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".tracked-steps").get_by_text("With the platform team")).to_be_visible(timeout=60_000)
