from playwright.sync_api import expect

from tests.journeys.signing_in import sign_in
from tests.people import member

REASON = "Your trucks kept my town fed through the flood."


def test_an_operator_adds_their_own_reason_to_a_letter(page, candidate, run_posting, finish_tasks):
    member(candidate, name="ana")
    run = run_posting()
    letter, waiting = page.get_by_role("article", name="The letter"), page.get_by_text("Writing and checking")
    page.goto(f"/runs/{run.id}/letter")
    sign_in(page, "ana")

    page.get_by_role("button", name="Write the letter").click()
    expect(waiting).to_be_visible()
    finish_tasks()
    letter.get_by_role("link", name="Add your reason").click()
    page.get_by_label("Why this job?").fill(REASON)
    page.get_by_role("button", name="Save the letter").click()
    expect(waiting).to_be_visible()
    finish_tasks()

    expect(letter).to_contain_text(REASON)
    expect(page.get_by_text("ana vouches for this.")).to_be_visible()
    assert REASON in page.request.get(f"/runs/{run.id}/letter.txt").text()
