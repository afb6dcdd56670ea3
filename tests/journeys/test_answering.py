from playwright.sync_api import expect

from tests.conftest import BACKEND_JOB
from tests.journeys.signing_in import sign_in
from tests.people import member


def test_one_click_settles_an_ask_and_another_changes_it(page, candidate, run_posting, finish_runs):
    member(candidate, name="oli")
    text = f"{BACKEND_JOB.job_description}- Has helped junior engineers to grow\n"
    run = run_posting(BACKEND_JOB.model_copy(update={"job_description": text}))
    page.goto(f"/runs/{run.id}")
    sign_in(page, "oli")
    row = page.locator(".asks > li").filter(has_text="junior engineers to grow")
    selected = page.get_by_role("region", name="What you selected")

    def press(button):
        with page.expect_navigation():
            selected.get_by_role("button", name=button).click()
        finish_runs()
        page.reload()

    row.locator(".answered").click()
    selected.get_by_label("Or another line").select_option("mentoring")
    press("Yes, this shows it")
    expect(row).to_contain_text("Shown")
    row.locator(".answered").click()
    expect(page.locator(".shown-resume .lit[data-kind=line]")).to_contain_text("Mentored")

    press("I don't have this")
    expect(row).to_contain_text("Missing")
