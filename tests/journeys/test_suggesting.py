from playwright.sync_api import expect

from tests.journeys.signing_in import sign_in
from tests.people import member
from tests.web.review.test_suggestions import GRAND, INFLATED, PLAIN, offering
from tests.writers import writing


def test_an_operator_takes_one_of_three_wordings(page, endpoint, candidate, run_posting, finish_tasks, finish_runs):
    member(candidate, "operator", name="rae")
    endpoint.answer = writing({})
    page.goto(f"/runs/{run_posting().id}")
    sign_in(page, "rae")
    resume = page.get_by_role("region", name="The resume")
    selected = page.get_by_role("region", name="What you selected")

    endpoint.answer = offering(PLAIN, GRAND, INFLATED)
    resume.locator("[data-kind=line][data-id=queries]").click()
    selected.get_by_role("button", name="Suggest three wordings").click()
    expect(selected).to_contain_text("The model is writing")
    finish_tasks()
    expect(selected.locator(".badge")).to_have_text(["Supported", "Check this", "Refused"])
    endpoint.answer = writing({})
    selected.get_by_role("button", name="Use this wording").first.click()
    expect(page.get_by_text("Making the resume again")).to_be_visible()
    with page.expect_navigation():
        finish_runs()
    expect(resume).to_contain_text(PLAIN)
