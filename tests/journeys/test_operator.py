from playwright.sync_api import expect

from feedback.reviews.remarks import give_feedback
from pool.edits import CorrectFact
from tests.conftest import NURSING_JOB
from tests.journeys.signing_in import sign_in
from tests.people import member


def test_an_operator_approves_reruns_and_reverts(page, candidate, run_posting, finish_runs, finish_tasks):
    member(candidate, name="oli")
    run_posting(NURSING_JOB)
    run = run_posting()
    correction = CorrectFact(fact="tracking", text="Built a shipment tracking API in Python and Django for 340 depots.")
    give_feedback(run, author="rae", comment="It was 340 depots", edits=[correction])

    page.goto("/c/noor/history")
    sign_in(page, "oli")
    page.get_by_role("link", name="Inbox").click()
    page.get_by_role("link", name="It was 340 depots").click()
    page.get_by_role("button", name="Approve").click()
    page.get_by_role("button", name="Rerun affected jobs").click()
    expect(page.locator("#rerun")).to_contain_text("It carries on if you leave.")
    finish_tasks()
    expect(page.locator("#rerun")).to_contain_text("Queued 2 jobs.")
    finish_runs()

    page.get_by_role("link", name="The runs that it changed").click()
    page.get_by_role("link", name="Backend Engineer at Marrow Logistics").click()
    cause = page.locator(".cause")
    expect(cause).to_have_text("Because of a change, from a remark on the Marrow Logistics resume")

    cause.get_by_role("link", name="a change").click()
    page.get_by_role("button", name="Revert").click()
    expect(page.get_by_role("status")).to_have_text("Revision 3 undoes revision 2.")
    page.goto(f"/runs/{run.id}")
    expect(page.locator("main")).to_contain_text("then undone")
