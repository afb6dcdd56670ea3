import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from feedback.models import Proposal
from tests.journeys.signing_in import sign_in
from tests.people import member

CORRECTED = "Built a shipment tracking API in Python and Django for 340 depots."


def test_a_reviewer_gathers_a_review_across_an_expired_session(page, console_errors, candidate, run_posting):
    member(candidate, "reviewer", name="rae")
    run = run_posting()
    resume = page.get_by_role("region", name="The resume")
    selected = page.get_by_role("region", name="What you selected")
    unsent = page.get_by_role("region", name="Your review")
    page.goto(f"/runs/{run.id}")
    sign_in(page, "rae")

    page.locator(".posting").get_by_role("link", name="PostgreSQL").click()
    expect(resume.locator(".lit[data-kind=line]")).to_contain_text("Cut PostgreSQL query time")
    page.keyboard.press("Escape")

    # By keyboard: down to a line, and correct it. The letters typed are shortcuts anywhere else.
    for _ in range(len(run.report.lines) + 2):
        page.keyboard.press("j")
        if page.evaluate("document.activeElement.dataset.id") == "tracking":
            break
    expect(page.locator(".posting .lit")).to_contain_text(["Python and Django"])
    page.keyboard.press("c")
    box = page.get_by_label("What is true")
    expect(box).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(CORRECTED)
    expect(resume.locator("[data-mark=changed]")).to_contain_text("340 depots")

    Session.objects.all().delete()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Your session has ended")
    expect(box).to_have_value(CORRECTED)
    assert all("401" in error for error in console_errors)
    console_errors.clear()
    with page.context.expect_page() as other_tab:
        page.get_by_role("link", name="Sign in").click()
    sign_in(other_tab.value, "rae")
    other_tab.value.close()

    # Looking at another line and coming back loses nothing either.
    resume.get_by_role("link", name="Mentored").click()
    expect(selected).to_have_attribute("data-id", "mentoring")
    expect(resume).to_contain_text("300 depots")
    resume.get_by_role("link", name="depots").click()
    # Its text is no sign that it has arrived, since the other line's panel lists it too.
    expect(selected).to_have_attribute("data-id", "tracking")
    selected.get_by_text("This is wrong or stale").click()
    expect(box).to_have_value(CORRECTED)
    selected.get_by_role("button", name="Add to my review").click()
    expect(unsent).to_contain_text("1 not sent")

    for line, key, count in (("Mentored", "x", 2), ("Cut PostgreSQL", "p", 3)):
        resume.get_by_role("link", name=line).focus()
        page.keyboard.press(key)
        selected.get_by_role("button", name="Add to my review").click()
        expect(unsent).to_contain_text(f"{count} not sent")

    page.reload()
    expect(resume).to_contain_text("340 depots")
    expect(resume).not_to_contain_text("Mentored")
    unsent.get_by_role("listitem").filter(has_text="Never print").get_by_role("button", name="Remove").click()
    expect(resume).to_contain_text("Mentored")

    with page.expect_event("dialog"):
        page.once("dialog", lambda reminder: reminder.dismiss())
        page.keyboard.press("n")

    page.keyboard.press("?")
    page.get_by_label("Use shortcuts").uncheck()
    page.keyboard.press("Escape")
    page.keyboard.press("v")
    page.get_by_role("button", name="Shortcuts").click()
    page.get_by_label("Use shortcuts").check()
    page.keyboard.press("Escape")
    assert not Proposal.objects.exists()

    page.keyboard.press("v")
    expect(page.get_by_text("Sent as 2 proposals")).to_be_visible()
    expect(resume).to_contain_text("300 depots")
    assert sorted(Proposal.objects.values_list("kind", flat=True)) == ["repair", "truth"]

    page.keyboard.press("r")
    page.keyboard.type("Nearly there")
    page.get_by_role("button", name="Save the remark").click()
    expect(page.locator("#remark-list")).to_contain_text("Nearly there")
    expect(page.get_by_label("Anything else?")).to_be_empty()

    page.keyboard.press("n")
    expect(page).not_to_have_url(re.compile(str(run.id)))


def test_the_page_asks_before_it_loses_typed_text_and_only_then(page, candidate, run_posting):
    member(candidate, name="oli")
    run = run_posting()
    asked = []
    page.on("dialog", lambda question: (asked.append(question.type), question.dismiss()))
    page.goto(f"/runs/{run.id}")
    sign_in(page, "oli")

    def open_the_correction():
        page.get_by_role("region", name="The resume").get_by_role("link", name="depots").focus()
        page.keyboard.press("c")
        return page.get_by_label("What is true")

    open_the_correction().fill(CORRECTED)
    page.keyboard.press("Escape")
    for leave in (
        lambda: page.evaluate("setTimeout(() => location.reload())"),
        lambda: page.get_by_role("link", name="Next job").click(no_wait_after=True),
        lambda: page.get_by_role("button", name="Accept").click(),
    ):
        with page.expect_event("dialog"):
            leave()
    assert (asked, run.sign_offs.count()) == (["beforeunload", "beforeunload", "confirm"], 0)
    expect(open_the_correction()).to_have_value(CORRECTED)

    asked.clear()
    page.get_by_role("button", name="Test it first").click()
    expect(page.get_by_role("heading", name="Proposed change")).to_be_visible()
    page.goto(f"/runs/{run.id}")
    page.get_by_label("Why you send it back").fill("Too dry")
    page.get_by_role("button", name="Send back").click()
    expect(page.get_by_text("You sent back")).to_be_visible()
    page.reload()
    assert asked == []
