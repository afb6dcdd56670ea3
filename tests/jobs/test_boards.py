import html
import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from hermes_resume.jobs.boards import checking, watching
from hermes_resume.jobs.boards.addresses import BoardAddress, read_address
from hermes_resume.jobs.boards.checking import title_passes
from hermes_resume.jobs.boards.services import fetch_board
from hermes_resume.jobs.editing import correct_job, delete_job
from hermes_resume.jobs.links import add_link
from hermes_resume.jobs.models import Listing
from hermes_resume.queue.tasks import queue_due_tasks
from hermes_resume.runs.models import Run
from tests.conftest import BACKEND_JOB, TODAY
from tests.people import client_of, member

GREENHOUSE = "/boards-api.greenhouse.io/v1/boards/marrow/jobs"
UUID = "0a1b2c3d-0000-4000-8000-000000000001"


def job(number, title="Backend Engineer", text=BACKEND_JOB.job_description):
    return {"id": number, "title": title, "content": html.escape(f"<p>{text}</p>"), "location": {"name": "N/A"}}


@pytest.fixture
def board(candidate):
    url = "boards.greenhouse.io/marrow"
    return watching.watch_board(candidate, url, title_filter="engineer", every_hours=6, now=timezone.now())


@pytest.fixture
def check(board, sites, finish_tasks):
    def check(*jobs, total=0, reply=None, status=200):
        sites.serve(GREENHOUSE, reply or {"jobs": jobs, "meta": {"total": total or len(jobs)}}, status)
        watching.check_now(board)
        finish_tasks()
        board.refresh_from_db()
        return board.error or board.result

    return check


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" https://Job-Boards.greenhouse.io/marrow/?x=1 ", ("greenhouse", "marrow")),
        ("job-boards.eu.greenhouse.io/marrow/jobs/12#app", ("greenhouse", "marrow", "12")),
        ("https://boards.greenhouse.io/embed/job_app?for=marrow&token=12", ("greenhouse", "marrow", "12")),
        (f"https://jobs.eu.lever.co/marrow/{UUID}/apply", ("lever_eu", "marrow", UUID)),
        ("https://jobs.ashbyhq.com/Marrow%20Labs", ("ashby", "Marrow Labs")),
        ("https://jobs.lever.co.test/marrow", None),
        ("https://jobs.lever.co/..%2Fother", None),
    ],
)
def test_an_address_names_its_board(typed, expected):
    assert read_address(typed) == (expected and BoardAddress(*expected))


def test_a_filter_matches_whole_words_in_any_order():
    titles = ["Engineer, Data", "Data Engineer Intern", "Internal Data Engineer", "C++ Developer", "C Developer"]
    assert [title_passes(title, "data engineer, c++, -intern") for title in titles] == [True, False, True, True, False]
    assert title_passes("Baker", "-intern")


def test_a_job_is_run_once_and_others_are_filtered_out(check, candidate):
    jobs = job(1), job(2, "Nurse"), job(3, text="")
    assert check(*jobs) == "3 on the board: 1 new, 1 filtered out, 1 unreadable."
    assert "new" not in check(*jobs)
    posting = Run.objects.get().posting.value
    assert (posting.company_name, posting.location, posting.job_description[:3]) == ("Marrow", "", "<p>")


def test_a_changed_job_keeps_both_texts_and_can_change_back(check, candidate, finish_runs):
    check(job(1))
    old = candidate.postings.get()
    assert "1 changed" in check(job(1, text=BACKEND_JOB.job_description + "- Redis"))
    finish_runs()
    old.refresh_from_db()
    new = old.replaced_by
    assert (old.pile, new.pile, old.closed_at) == ("", "resumes", None)
    client = client_of(member(candidate))
    assert str(new.pk) in client.get(f"/runs/{old.latest_run_id}").text
    assert str(old.pk) in client.get(f"/runs/{new.latest_run_id}").text

    check(job(1))
    old.refresh_from_db()
    new.refresh_from_db()
    assert (old.pile, new.pile, old.replaced_by, new.replaced_by) == ("resumes", "", None, old)
    assert Run.objects.count() == 2


@pytest.mark.parametrize("returns_as", [1, 2])
def test_a_job_that_leaves_is_closed_until_it_returns(check, candidate, finish_runs, returns_as):
    check(job(1, text="Mend lorries."))
    finish_runs()
    client = client_of(member(candidate))
    pages = ["/c/noor/jobs", f"/runs/{Run.objects.get().pk}"]
    assert "1 closed" in check()
    assert all("Closed" in client.get(page).text for page in pages)
    assert "1 reopened" in check(job(returns_as, text="Mend lorries."))
    assert not any("Closed" in client.get(page).text for page in pages)
    assert Run.objects.count() == 1


def test_a_board_that_is_watched_again_closes_the_jobs_that_left_meanwhile(
    board, check, candidate, sites, finish_tasks
):
    check(job(1), job(2, "Data Engineer"))
    watching.remove_board(board)
    sites.serve(GREENHOUSE, {"jobs": [job(2, "Data Engineer")], "meta": {"total": 1}})
    watching.watch_board(candidate, "boards.greenhouse.io/marrow", title_filter="", every_hours=6, now=timezone.now())
    finish_tasks()
    assert [posting.title for posting in candidate.postings.exclude(closed_at=None)] == ["Backend Engineer"]


def test_a_failed_or_partial_answer_closes_nothing(check, candidate):
    check(job(1))
    assert "status 500" in check(status=500)
    assert "no board called" in check(status=404)
    assert "isn't a list" in check(reply="<html>")
    assert "isn't a list" in check(reply={"jobs": None})
    assert "incomplete" in check({"title": "No id"})
    assert "incomplete" in check(job(2, "Data Engineer"), total=2)
    assert [posting.closed_at for posting in candidate.postings.all()] == [None, None]


def test_a_large_board_is_taken_over_several_checks(check, monkeypatch):
    monkeypatch.setattr(checking, "MOST_NEW_JOBS", 2)
    jobs = [job(n, f"Engineer {n}") for n in range(3)]
    assert check(*jobs) == "3 on the board: 2 new, 1 left for the next check."
    assert check(*jobs) == "3 on the board: 1 new."


def test_a_job_added_by_its_link_is_the_same_job_on_its_board(check, sites, candidate):
    sites.serve(f"{GREENHOUSE}/1", job(1))
    assert add_link(candidate, "https://boards.greenhouse.io/marrow/jobs/1", today=TODAY).is_new
    assert "1 already here" in check(job(1))


def test_checks_follow_the_schedule_unless_paused_or_removed(check, board, sites, finish_tasks):
    def checks_after(hours):
        sites.asked.clear()
        queue_due_tasks(timezone.now() + timedelta(hours=hours))
        finish_tasks()
        return len(sites.asked)

    check()
    assert (checks_after(5), checks_after(7)) == (0, 1)
    watching.change_board(board, paused=True, now=timezone.now())
    assert checks_after(100) == 0
    watching.change_board(board, paused=False, now=timezone.now())
    assert checks_after(0) == 1
    watching.remove_board(board)
    assert checks_after(100) == 0


def test_lever_is_read_page_by_page_with_its_lists(sites):
    details = {"lists": [{"text": "Needs", "content": "<li>SQL</li>"}], "workplaceType": "onsite", "salaryRange": None}
    jobs = [{"id": n, "text": "Analyst", "categories": {"location": "Cork"}, **details} for n in range(130)]
    for skip in (0, 95):
        sites.serve(f"/api.eu.lever.co/v0/postings/marrow?mode=json&skip={skip}&limit=100", jobs[skip : skip + 100])
    answer = fetch_board(read_address("jobs.eu.lever.co/marrow"))
    posting = answer.jobs[-1].posting("Marrow")
    assert (len(answer.jobs), answer.complete, posting.location) == (130, True, "Cork (On-site)")
    assert "<h3>Needs</h3>\n<ul><li>SQL</li></ul>" in posting.job_description


def test_an_ashby_job_has_its_workplace_and_every_place(sites, candidate):
    sent = {"id": UUID, "title": " Analyst", "descriptionHtml": "<p>Count.</p>", "location": "Cork", "isRemote": True}
    sent |= {"workplaceType": "Hybrid", "secondaryLocations": [{"location": "Leeds"}]}
    sites.serve("/api.ashbyhq.com/posting-api/job-board/marrow", {"jobs": [sent]})
    posting = add_link(candidate, f"jobs.ashbyhq.com/marrow/{UUID}", today=TODAY).posting.value
    assert (posting.title, posting.location) == ("Analyst", "Cork; Leeds (Hybrid)")


def test_a_check_neither_undoes_a_correction_nor_brings_back_a_deleted_job(candidate, check):
    jobs = (job(1), job(2, "Data Engineer"))
    check(*jobs)
    correct_job(candidate.postings.get(title="Backend Engineer"), {"company_name": "Marrow Freight"}, today=TODAY)
    delete_job(candidate.postings.get(title="Data Engineer"))
    assert check(*jobs) == "2 on the board: nothing new."
    assert candidate.postings.get().company_name == "Marrow Freight"


def test_reading_more_fields_after_an_upgrade_is_no_edit_by_the_employer(check, candidate):
    bare = {**job(1), "location": {"name": "Hybrid"}}
    check(bare, job(2, "Data Engineer"))
    # As an earlier release left them, which had not read the offices.
    Listing.objects.update(fingerprint="")
    placed, edited = {**bare, "offices": [{"name": "Leeds, UK"}]}, job(2, "Data Engineer", "You will build pipelines.")
    assert check(placed, edited) == "2 on the board: 1 changed, 1 already here."
    assert check(placed, edited) == "2 on the board: nothing new."
    assert candidate.postings.filter(title="Backend Engineer").count() == 1
    assert check({**bare, "offices": [{"name": "Paris, France"}]}, edited) == "2 on the board: 1 changed."


def test_a_typed_employer_names_a_boards_jobs_and_is_no_edit_either(check, board, candidate):
    check(job(1))
    settings = {"employer": "Marrow & Daughters", "title_filter": "engineer", "every_hours": 6}
    client_of(member(candidate, "operator")).post(reverse("board", args=[candidate.slug, board.pk]), settings)
    assert check(job(1), job(2, "Data Engineer")) == "2 on the board: 1 new."
    assert [each.value.company_name for each in candidate.postings.all()] == ["Marrow & Daughters"] * 2


@pytest.mark.parametrize("redirects", [True, False])
def test_a_gh_jid_link_on_the_employers_site_is_read_from_its_board(sites, candidate, redirects):
    script = '<script src="https://boards.greenhouse.io/embed/job_board/js?for=marrow"></script>'
    link = sites.serve("/careers", "" if redirects else script, Content_Type="text/html")
    if redirects:
        form = sites.serve("/form", "Apply")
        sites.serve("/boards.greenhouse.io/embed/job_app?token=12", "", 301, Location=f"{form}?for=marrow&token=12")
    sites.serve(f"{GREENHOUSE}/12", job(12))
    assert add_link(candidate, f"{link}?gh_jid=12", today=TODAY).posting.title == "Backend Engineer"
    assert Listing.objects.get().key == "greenhouse/marrow/12"


@pytest.mark.parametrize(
    ("through", "closed"), [("2020-11-19 20:28:32 UTC", True), ("2999-01-01", False), ("?", False)]
)
def test_a_page_past_its_last_day_is_added_as_closed(sites, candidate, finish_runs, through, closed):
    data = {"@type": "JobPosting", "title": "Cook", "description": BACKEND_JOB.job_description, "validThrough": through}
    link = sites.serve(
        "/job", f'<script type="application/ld+json">{json.dumps(data)}</script>', Content_Type="text/html"
    )
    added = add_link(candidate, link, today=TODAY).posting
    finish_runs()
    page = client_of(member(candidate, "operator")).get(reverse("job", args=[candidate.slug, added.pk]), follow=True)
    assert (bool(added.closed_at), "2020-11-19 as the last day" in page.text) == (closed, closed)
