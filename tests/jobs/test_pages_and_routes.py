import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from hermes_resume.accounts.keys import create_key
from hermes_resume.jobs.intake import set_run_on_arrival
from hermes_resume.jobs.uploads import MAX_ROWS
from tests.people import client_of, member

TABLE = "Title;Description\nBaker;Bake bread.\nBaker;Bake bread.\nMiller;\n"
JSON = "application/json"


def job_page(text):
    job = {"@type": "JobPosting", "title": "Pâtissier", "description": text}
    return f'<script type="application/ld+json">{json.dumps(job, ensure_ascii=False)}</script>'


def file(name, text):
    return {"file": SimpleUploadedFile(name, text.encode())}


@pytest.fixture
def browser(candidate):
    return client_of(member(candidate))


@pytest.fixture
def api(candidate):
    return Client(headers={"Authorization": f"Bearer {create_key(candidate, 'operate')}"})


@pytest.mark.parametrize("runs", [True, False])
def test_one_box_takes_a_link_or_text(browser, candidate, sites, runs):
    set_run_on_arrival(candidate, runs)
    link = sites.serve("/job", job_page("Bake.").encode("latin-1"), Content_Type="text/html; charset=latin-1")
    for typed in (f" {link}\n", link, f"{link} is where we hire bakers."):
        reply = browser.post("/c/noor/jobs/new", {"job_description": typed, "company_name": "Crumbwell"}, follow=True)
        assert reply.status_code == 200
    fetched, pasted = candidate.postings.order_by("created_at")
    assert (fetched.title, fetched.company_name, fetched.value.source_url) == ("Pâtissier", "Crumbwell", link)
    assert (pasted.value.source, bool(fetched.latest_run)) == ("pasted", runs)


def test_a_link_with_no_posting_asks_for_the_text(browser, candidate, sites):
    shell = sites.serve("/shell", '<div id="app"></div><script>draw()</script>')
    for link in (shell, sites.serve("/pdf", "%PDF", Content_Type="application/pdf"), sites.url("/gone")):
        reply = browser.post("/c/noor/jobs/new", {"job_description": link})
        assert (reply.status_code, "paste its text" in reply.text, link in reply.text) == (422, True, True)
    assert not candidate.postings.exists()


def test_a_sign_in_page_is_refused_on_every_way_in(browser, api, candidate, sites):
    page = "<h1>Sign in</h1><p>Email</p><p>Password</p><p>Forgot your password?</p>"
    replies = [
        browser.post("/c/noor/jobs/new", {"job_description": page}),
        browser.post("/c/noor/jobs/new", {"job_description": sites.serve("/wall", page)}),
        browser.post("/c/noor/jobs/upload", file("wall.html", page)),
        api.post("/api/job-descriptions", {"job_description": page}, content_type=JSON),
    ]
    assert [reply.status_code for reply in replies] == [422, 422, 422, 400]
    assert all("a sign-in page" in reply.text for reply in replies)
    assert not candidate.postings.exists()
    table = "Description\nThis job has expired.\nBake bread.\n"
    assert "1 added" in browser.post("/c/noor/jobs/upload", file("a.csv", table)).text


def test_an_upload_shows_each_rows_result(browser, candidate):
    assert "1 added, 1 already here, 1 not read" in browser.post("/c/noor/jobs/upload", file("a.csv", TABLE)).text
    assert browser.post("/c/noor/jobs/upload", file("miller.md", "Grind rye.")).status_code == 302
    for name, text, cause in [("a.pdf", "%PDF", "kind of file"), ("a.csv", "jd\n" + "x\n" * (MAX_ROWS + 1), "1,000")]:
        reply = browser.post("/c/noor/jobs/upload", file(name, text))
        assert (reply.status_code, cause in reply.context["form"].errors["__all__"][0]) == (422, True)
    assert candidate.postings.count() == 2


def test_the_boards_page_shows_the_last_check(browser, candidate, sites, finish_tasks):
    typed = {"url": "jobs.lever.co/marrow", "every_hours": 6}
    assert "Checking" in browser.post("/c/noor/jobs/boards", typed, follow=True).text
    assert "already watched" in browser.post("/c/noor/jobs/boards", {**typed, "url": "jobs.lever.co/Marrow/"}).text
    assert browser.post("/c/noor/jobs/boards", {**typed, "url": "marrow.test"}).status_code == 422
    finish_tasks()
    assert "Lever has no board called" in browser.get("/c/noor/jobs/boards").text
    assert "Paused" in browser.post(f"/c/noor/jobs/boards/{candidate.boards.get().pk}/pause", follow=True).text


def test_the_api_takes_a_link_once_and_again_when_it_changes(api, candidate, sites):
    def send(text):
        return api.post("/api/job-links", {"url": sites.serve("/job", job_page(text))}, content_type=JSON)

    first, again, changed = send("Bake."), send("Bake."), send("Bake rye.")
    assert [reply.status_code for reply in (first, again, changed)] == [201, 409, 201]
    old = candidate.postings.get(pk=again.json()["job_description"]["id"])
    assert str(old.replaced_by_id) == changed.json()["job_description"]["id"]


def test_the_api_gives_a_result_for_each_row(api):
    rows = api.post("/api/job-files", file("a.csv", TABLE)).json()["rows"]
    assert [(row["row"], row["result"]) for row in rows] == [(2, "added"), (3, "duplicate"), (4, "error")]
    assert rows[0]["job_description"]["id"] == rows[1]["job_description"]["id"]
    rows = api.post("/api/job-files", file("a.jsonl", '{oops\n{"job_description": "Grind."}')).json()["rows"]
    assert [row["result"] for row in rows] == ["error", "added"]


def test_the_api_keeps_boards(api):
    board = api.post("/api/boards", {"url": "jobs.lever.co/marrow", "title_filter": "cook"}, content_type=JSON)
    path = f"/api/boards/{board.json()['board']['id']}"
    assert api.patch(path, {"paused": True}, content_type=JSON).status_code == 200
    assert api.post(f"{path}/check").status_code == 202
    (listed,) = api.get("/api/boards").json()["boards"]
    assert (listed["title_filter"], listed["paused"]) == ("cook", True)
    assert api.delete(path).json() == {"success": True}
    assert api.get("/api/boards").json()["boards"] == []


@pytest.mark.parametrize("address", ["https://jobs.test/job", "javascript:void(0)"])
def test_text_that_comes_with_its_address_is_never_fetched(candidate, sites, address):
    typed = {"job_description": sites.serve("/job", "Mend lorries."), "source_url": address}
    reply = client_of(member(candidate)).post("/c/noor/jobs/new", typed)
    assert (reply.status_code, sites.asked, candidate.postings.count()) == (422, [], 0)
