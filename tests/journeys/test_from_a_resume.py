import json

from playwright.sync_api import expect

from hermes_resume.accounts.first_account import set_up_path
from tests.conftest import BACKEND_JOB
from tests.people import PASSWORD

RESUME = {
    "basics": {"name": "Noor Vance", "email": "noor@example.com"},
    "work": [
        {
            "name": "Larkspur",
            "position": "Backend Engineer",
            "startDate": "2019-03",
            "highlights": [
                "Built a shipment tracking API in Python and Django for 300 depots.",
                "Cut PostgreSQL query time by 45% by rewriting the slowest reports.",
                "Mentored two junior engineers through their first releases.",
                "Watered the office plants.",
            ],
        }
    ],
    "skills": [{"name": "Backend", "keywords": ["Python", "Django", "PostgreSQL"]}],
}


def test_from_an_uploaded_resume_to_a_pdf(worker, page):
    page.goto(set_up_path())
    page.get_by_label("Username").fill("noor")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create the account").click()

    file = {"name": "noor.json", "mimeType": "application/json", "buffer": json.dumps(RESUME).encode()}
    page.get_by_label("Resume file").set_input_files(file)
    page.get_by_role("button", name="Read the resume").click()
    # Generous, because the worker starts cold.
    expect(page.get_by_role("region", name="The original")).to_contain_text("office plants", timeout=60_000)
    expect(page.get_by_label("Full name")).to_have_value("Noor Vance")
    page.get_by_label("Employer").fill("Larkspur Freight")
    page.get_by_label("Watered the office plants.").uncheck()
    page.get_by_role("button", name="Save to the set-up").click()
    expect(page.get_by_text("2 of 4 done")).to_be_visible()

    page.get_by_role("link", name="Add a posting").click()
    page.get_by_label("The posting's text").fill(f"Backend Engineer\n\n{BACKEND_JOB.job_description}")
    page.get_by_role("button", name="Screen and tailor").click()
    resume = page.get_by_role("region", name="The resume")
    expect(resume).to_contain_text("Larkspur Freight", timeout=60_000)
    expect(resume).not_to_contain_text("office plants")
    address = page.locator("a[href*='pdf']").first.evaluate("link => link.href")
    assert page.request.get(address).body().startswith(b"%PDF")
