from playwright.sync_api import expect

from tests.journeys.signing_in import sign_in
from tests.people import member


def test_an_operator_edits_an_offered_summary_and_sees_it_on_the_resume(page, candidate, run_posting, finish_runs):
    member(candidate, name="olu")
    run = run_posting()
    page.goto(f"/runs/{run.id}")
    sign_in(page, "olu")

    page.get_by_role("tab", name="Writing").click()
    box = page.get_by_role("textbox", name="Offered summary")
    box.fill(box.input_value() + " Likes slow queries.")
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_role("button", name="Use this summary").click()
    finish_runs()

    expect(page.get_by_role("region", name="The resume")).to_contain_text("Likes slow queries.", timeout=20_000)
    expect(page.get_by_role("button", name="Use this headline")).to_be_visible()


def test_a_form_opens_though_another_was_open(page, candidate, run_posting):
    member(candidate, name="olu")
    page.goto(f"/runs/{run_posting().id}")
    sign_in(page, "olu")
    page.locator(".shown-resume .pick[data-id=tracking]").click()
    expect(page.get_by_label("Your words")).to_be_focused()

    page.locator(".shown-resume .pick[data-id=invoices]").click()
    expect(page.get_by_label("How it could say more")).to_be_visible()
    expect(page.get_by_label("Your words")).to_be_focused()
