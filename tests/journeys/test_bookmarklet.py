from playwright.sync_api import expect

from hermes_resume.jobs.models import JobPosting
from tests.journeys.signing_in import sign_in
from tests.people import member
from tests.web_sites import LOOPBACK, Sites, running

LINES = ["Backend Engineer", *(f"Duty {n}: C++ & Python, 100% #1 <b>café</b> 東京 🙂" for n in range(3000))]


def test_the_bookmarklet_brings_a_long_page_through_signing_in(page, candidate, live_server):
    member(candidate, name="oli")
    page.goto("/c/noor/jobs/new")
    sign_in(page, "oli")
    bookmark = page.get_by_role("link", name="Add to Hermes").get_attribute("href")
    page.context.clear_cookies()
    sent = []
    page.context.on("request", lambda request: sent.append(f"{request.url} {request.headers} {request.post_data}"))

    def click_bookmark():
        with page.context.expect_page() as opened:
            page.evaluate("bookmark => { location.href = bookmark }", bookmark)
        return opened.value

    with running(Sites()) as site:
        body = "".join(f"<div>{line.replace('<', '&lt;')}</div>" for line in LINES)
        site.serve("/job", f'<link rel="icon" href="data:,">{body}', Content_Type="text/html; charset=utf-8")
        # Another site than the app's, which is at localhost, so that SameSite applies.
        address = site.url("/job?id=7&from=list#top", LOOPBACK)
        page.goto(address)

        form = click_bookmark()
        sign_in(form, "oli")
        text = form.get_by_label("The posting's text")
        expect(text).to_have_value("\n".join(LINES))
        form.reload()
        expect(text).to_have_value("\n".join(LINES))
        assert form.url == f"{live_server.url}/c/noor/jobs/new"
        assert not JobPosting.objects.exists()
        assert not any("Duty" in request for request in sent)

        with form.expect_response(lambda reply: reply.request.method == "POST", timeout=60_000):
            form.get_by_role("button", name="Screen and tailor").click()
        form.wait_for_url("**/runs/*")
        posting = JobPosting.objects.get().value
        assert (posting.job_description.splitlines(), posting.source_url) == (LINES, address)
        form.goto("/c/noor/jobs/new")
        expect(text).to_have_value("")

        page.get_by_text("Backend Engineer").select_text()
        expect(click_bookmark().get_by_label("The posting's text")).to_have_value("Backend Engineer")
        assert site.asked == ["/job?id=7&from=list"]
