from playwright.sync_api import expect

from hermes_resume.accounts.first_account import set_up_path
from tests.conftest import BACKEND_JOB
from tests.people import PASSWORD

BULLETS = """• Built a shipment tracking API in Python and Django for 300 depots.
• Cut PostgreSQL query time by 45% by rewriting the slowest reports.
• Mentored two junior engineers through their first releases."""


def test_from_the_printed_link_to_a_first_resume(worker, page):
    page.goto(set_up_path())
    page.get_by_label("Username").fill("noor")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()

    page.get_by_label("Full name").fill("Noor Vance")
    page.get_by_label("Roles wanted").fill("Backend Engineer")
    page.get_by_label("Email").fill("noor@example.com")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("0 of 4 done")).to_be_visible()

    page.get_by_role("link", name="Add skills").click()
    page.get_by_role("textbox", name="Group").fill("Backend")
    page.get_by_role("textbox", name="Skills").fill("Python, Django, PostgreSQL")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("1 of 4 done")).to_be_visible()

    page.get_by_role("link", name="Add a job").click()
    page.get_by_label("Employer or project").fill("Larkspur Freight")
    page.get_by_label("Job title").fill("Backend Engineer")
    page.get_by_label("Dates").fill("March 2019 to now")
    page.get_by_label("What was done").fill(BULLETS)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Confirm 3 lines").click()
    expect(page.get_by_text("2 of 4 done")).to_be_visible()

    page.get_by_role("link", name="Add a posting").click()
    page.get_by_label("The posting's text").fill(f"Backend Engineer\n\n{BACKEND_JOB.job_description}")
    page.get_by_role("button", name="Screen and tailor").click()
    # Generous, because the worker starts cold.
    expect(page.get_by_role("region", name="The resume")).to_contain_text("for 300 depots", timeout=60_000)

    page.get_by_role("link", name="Set-up", exact=True).click()
    page.get_by_role("link", name="Getting started").click()
    expect(page.get_by_text("4 of 4 done")).to_be_visible()
