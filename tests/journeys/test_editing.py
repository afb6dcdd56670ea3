import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.conftest import BACKEND_JOB
from tests.journeys.signing_in import sign_in
from tests.people import member

WORDS = "Built the Django API that tracks shipments for 300 depots"


@pytest.fixture
def remade(page, finish_runs):
    def wait():
        expect(page.get_by_text("Making the resume again")).to_be_visible()
        finish_runs()
        expect(page.get_by_text("Making the resume again")).to_have_count(0)

    return wait


def pdf_text(page):
    address = page.get_by_role("link", name="Download PDF").get_attribute("href")
    with pypdfium2.PdfDocument(page.request.get(address).body()) as pdf:
        return pdf[0].get_textpage().get_text_range()


def test_a_line_is_changed_for_one_job_in_two_actions(page, candidate, run_posting, finish_runs, remade):
    member(candidate, name="oli")
    run, other = run_posting(), run_posting(BACKEND_JOB.model_copy(update={"company_name": "Tern Freight"}))
    resume = page.get_by_role("region", name="The resume")
    page.goto(f"/runs/{other.id}")
    sign_in(page, "oli")
    untouched = pdf_text(page)
    page.goto(f"/runs/{run.id}")

    resume.get_by_role("link", name="depots").click()
    expect(page.get_by_label("Your words")).to_be_focused()
    page.get_by_label("Your words").fill(WORDS)
    expect(page.locator(".against-the-fact del").first).to_be_visible()
    page.get_by_role("button", name="Save", exact=True).click()
    remade()
    expect(resume.get_by_role("link", name=WORDS)).to_be_focused()
    assert WORDS in pdf_text(page)
    edited = page.url

    page.goto(f"/runs/{other.id}")
    expect(page.get_by_text("Out of date")).to_have_count(0)
    page.get_by_role("button", name="Rerun").click()
    expect(page.get_by_text("This page changes when the run is done")).to_be_visible()
    finish_runs()
    assert pdf_text(page) == untouched

    page.goto(edited)
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_text("This page changes when the run is done")).to_be_visible()
    finish_runs()
    expect(resume).to_contain_text("Built a shipment tracking API")


def test_the_new_resume_asks_before_it_replaces_what_was_typed_elsewhere(page, candidate, run_posting, finish_runs):
    member(candidate, name="oli")
    run = run_posting()
    page.goto(f"/runs/{run.id}")
    sign_in(page, "oli")
    page.get_by_role("tab", name="Remarks").click()
    page.locator("#rating textarea").fill("Too long")
    page.locator(".shown-resume .pick[data-id=tracking]").click()
    page.get_by_label("Your words").fill(WORDS)
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Making the resume again")).to_be_visible()

    page.on("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        finish_runs()

    expect(page.locator("#rating textarea")).to_have_value("Too long")


def test_lines_are_edited_and_moved_by_keyboard_at_a_phones_width(page, candidate, run_posting, remade):
    member(candidate, name="oli")
    run = run_posting()
    first, second, *_ = run.report.lines
    lines = page.locator(".shown-resume .pick[data-kind=line]")
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"/runs/{run.id}")
    sign_in(page, "oli")

    page.locator(".shown-resume .pick[data-id=tracking]").focus()
    page.keyboard.press("e")
    expect(page.get_by_label("Your words")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(WORDS)
    page.keyboard.press("Enter")
    remade()
    expect(lines.filter(has_text=WORDS)).to_be_focused()

    page.keyboard.press("o")
    page.get_by_role("button", name="Move down").first.press("Enter")
    expect(lines.first).to_have_attribute("data-id", second.id)
    page.get_by_role("button", name="Save", exact=True).press("Enter")
    remade()
    expect(lines.nth(1)).to_have_attribute("data-id", first.id)
