from playwright.sync_api import expect

from pool.edits import AddFact, CorrectFact
from pool.revisions import apply_edits, current_revision
from tests.journeys.signing_in import sign_in
from tests.people import member


def test_an_operator_edits_the_set_up_and_settles_a_clash(page, candidate, console_errors):
    member(candidate, name="oli")
    drills = [AddFact(role="larkspur-role", text=f"Ran drill {n} for the night shift.", id=f"d{n}") for n in range(60)]
    apply_edits(candidate, drills, author="ines", reason="Drills")
    saved = page.get_by_role("region", name="Your last save")
    save = page.get_by_role("button", name="Save")

    page.goto("/c/noor/setup")
    sign_in(page, "oli")

    page.get_by_role("link", name="Profile").first.click()
    page.get_by_role("link", name="Edit Name and contact").click()
    page.get_by_label("Lives in").fill("Boise, WA")
    save.click()
    expect(saved.locator("ins")).to_contain_text("Boise")
    saved.get_by_role("button", name="Undo").click()
    expect(saved.locator("ins")).to_contain_text("Tacoma")

    page.get_by_role("link", name="Evidence").click()
    page.get_by_role("link", name="Add an entry").click()
    page.get_by_label("Employer or project").fill("Millrace Bakery")
    page.get_by_label("Job title").fill("Baker")
    page.get_by_label("What was done").fill("• Baked 900 loaves a night\n• My salary was $41,000")
    save.click()
    expect(page.get_by_label("Baked 900 loaves")).to_be_checked()
    expect(page.get_by_label("My salary was $41,000")).not_to_be_checked()
    page.get_by_role("button", name="Confirm 2 lines").click()
    expect(page.locator(".facts")).not_to_contain_text("salary")
    page.get_by_label("Options for My salary").click()
    page.get_by_role("button", name="Make it a fact").click()
    expect(page.locator(".facts")).to_contain_text("My salary was $41,000")

    page.get_by_role("link", name="See all of it").click()
    line = page.get_by_role("link", name="Ran drill 40 ")
    line.evaluate("line => line.scrollIntoView({block: 'center'})")
    scrolled = page.evaluate("scrollY")
    line.click()
    page.get_by_label("What was done").fill("Ran drill 40 for the day shift.")
    theirs = CorrectFact(fact="d40", text="Ran drill 40 for the weekend shift.")
    apply_edits(candidate, [theirs], author="ines", reason="Weekend")
    save.click()
    expect(page.locator(".clashes")).to_contain_text("weekend shift")
    expect(page.locator(".clashes")).to_contain_text("day shift")
    page.get_by_label("Keep yours").check()
    save.click()
    expect(saved.locator("del")).to_have_text("weekend")
    expect(line).to_be_focused()
    expect(line).to_be_in_viewport()
    assert scrolled > 0
    assert abs(page.evaluate("scrollY") - scrolled) < 400
    assert current_revision(candidate).inputs.find_fact("d40").fact.text == "Ran drill 40 for the day shift."

    assert ["422" in error for error in console_errors] == [True]
    console_errors.clear()


def test_an_upload_that_the_web_server_refuses_leaves_the_page_and_says_why(page, console_errors, candidate):
    member(candidate, name="oli")
    page.goto("/c/noor/setup/resume")
    sign_in(page, "oli")
    page.get_by_label("Resume file").set_input_files({"name": "cv.txt", "mimeType": "text/plain", "buffer": b"Noor"})
    page.route("**/setup/resume", lambda route: route.fulfill(status=413, body="Request Entity Too Large"))
    page.get_by_role("button", name="Read the resume").click()

    expect(page.get_by_role("alert")).to_contain_text("too large to upload")
    expect(page.get_by_label("Resume file")).to_be_visible()
    assert all("413" in error for error in console_errors)
    console_errors.clear()
