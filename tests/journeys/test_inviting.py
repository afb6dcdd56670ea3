from playwright.sync_api import expect

from tests.people import PASSWORD, member


def test_an_operator_invites_a_reviewer_and_removes_them_only_on_confirming(page, browser, candidate):
    member(candidate, name="oli")
    page.goto("/c/noor/settings")
    page.get_by_label("Username").fill("oli")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Make a link").click()

    with browser.new_context() as elsewhere:
        guest = elsewhere.new_page()
        guest.goto(page.get_by_label("The invitation's link").input_value())
        guest.get_by_label("Username").fill("rae")
        guest.get_by_label("Password", exact=True).fill(PASSWORD)
        guest.get_by_label("Password confirmation").fill(PASSWORD)
        guest.get_by_role("button", name="Make an account and join").click()
        expect(guest.get_by_role("banner")).to_contain_text("rae")

    page.goto("/c/noor/settings")
    page.locator("summary", has_text="Remove").click()
    page.wait_for_load_state("networkidle")
    assert candidate.memberships.count() == 2
    page.get_by_role("button", name="Remove rae").click()
    expect(page.get_by_role("status")).to_contain_text("rae is removed")
    assert candidate.memberships.count() == 1
