import re

import pytest
from django.utils.html import strip_tags

from feedback.models import Feedback, Proposal
from feedback.reviews.remarks import give_feedback
from hermes_resume.in_progress.models import DraftRemark
from pool.ids import answer_id
from tests.conftest import BACKEND_JOB
from tests.people import client_of, member
from tests.writers import writing

HTMX = {"HX-Request": "true"}
CORRECTED = "Built a shipment tracking API in Python and Django for 340 depots."
SENIOR = BACKEND_JOB.model_copy(update={"job_description": BACKEND_JOB.job_description.replace("3+", "15+")})


@pytest.fixture
def run(run_posting):
    return run_posting()


def say(client, run, address, do, **typed):
    return client.post(f"/runs/{run.id}/on/{address}", {"do": do, **typed}, headers=HTMX)


def marks(page):
    return dict(re.findall(r'data-id="([^"]*)" href="[^"]*" data-mark="([^"]*)"', page))


def asks(page):
    return {text: mark for mark, text in re.findall(r'class="pick ask ([\w-]+)"[^>]*>([^<]*)<', page)}


def test_the_postings_own_words_are_marked(reviewer, run):
    page = reviewer.get(f"/runs/{run.id}")
    assert asks(page.text).items() >= {"Strong PostgreSQL skills": "shown", "Kubernetes": "gap"}.items()
    assert {"line:queries", "skill:PostgreSQL"} <= set(
        page.context["ties"][f"ask:{answer_id('Strong PostgreSQL skills')}"]
    )


def test_a_skipped_job_leaves_nothing_out(reviewer, run_posting):
    page = reviewer.get(f"/runs/{run_posting(SENIOR).id}").text
    assert asks(page)["Strong PostgreSQL skills"] == "shown"
    assert "left out" not in page


def test_a_preview_marks_the_changed_line_and_keeps_nothing(reviewer, run):
    reply = say(reviewer, run, "line/correct?id=tracking", "preview", text=CORRECTED)
    assert marks(reply.text) == {"tracking": "changed"}
    assert "<ins>340</ins>" in reply.text
    assert not Feedback.objects.exists()
    assert not DraftRemark.objects.exists()


def test_a_preview_offers_an_inflated_wording_as_a_correction(reviewer, run):
    reply = say(reviewer, run, "line/reword?id=tracking", "preview", text=CORRECTED)
    assert 'name="as_correction"' in reply.text
    assert "tracking" not in marks(reply.text)


def test_a_models_wording_is_marked_and_stays_in_a_preview(endpoint, reviewer, run_posting):
    honest = "Developed a shipment tracking API in Python and Django for 300 depots"
    endpoint.answer = writing({"tracking": honest})
    run = run_posting()
    assert marks(reviewer.get(f"/runs/{run.id}").text)["tracking"].startswith("model")
    reply = say(reviewer, run, "line/hide?id=mentoring", "preview")
    assert [line.text for line in reply.context["preview"].report.lines if line.id == "tracking"] == [honest]
    assert "changed" not in marks(reply.text).values()


def test_a_review_makes_one_proposal_for_each_kind(reviewer, operator, run):
    say(reviewer, run, "line/correct?id=tracking", "gather", text=CORRECTED)
    say(reviewer, run, "line/hide?id=mentoring", "gather")
    say(reviewer, run, "line/prefer?id=queries", "gather", scope="for every job")
    reviewer.post(f"/runs/{run.id}/rating", {"do": "gather", "rating": 4})
    page = reviewer.get(f"/runs/{run.id}")
    assert "340" in page.context["resume_html"]
    assert "Mentored" not in page.context["resume_html"]
    assert operator.get(f"/runs/{run.id}").context["drafts"] == []
    assert not Feedback.objects.exists()

    assert "Sent as 2 proposals" in reviewer.post(f"/runs/{run.id}/review", headers=HTMX).text
    assert {made.kind: made.feedback.count() for made in Proposal.objects.all()} == {"truth": 2, "repair": 1}
    assert Feedback.objects.get(proposal=None).rating == 4
    assert reviewer.post(f"/runs/{run.id}/review").status_code == 409
    for proposal in Proposal.objects.all():
        assert operator.post(f"/proposals/{proposal.id}/approve").status_code == 302


def test_a_second_go_revises_a_gathered_remark(reviewer, run):
    say(reviewer, run, "line/correct?id=tracking", "gather", text=CORRECTED)
    assert CORRECTED in reviewer.get(f"/runs/{run.id}/on/line?id=tracking", headers=HTMX).text
    say(reviewer, run, "line/correct?id=tracking", "gather", text=CORRECTED.replace("340", "350"))
    assert "350" in DraftRemark.objects.get().remark.edits[0].text


def test_a_remark_that_would_make_another_stale_is_refused(reviewer, run):
    say(reviewer, run, "line/correct?id=tracking", "gather", text=CORRECTED)
    wording = "Built a shipment tracking API in Python"
    reply = say(reviewer, run, "line/reword?id=tracking", "gather", text=wording, scope="always")
    assert reply.status_code == 422
    assert "changes the same thing" in reply.text


def test_only_its_author_removes_a_gathered_remark(reviewer, operator, run):
    say(reviewer, run, "line/hide?id=mentoring", "gather")
    address = f"/runs/{run.id}/review/{DraftRemark.objects.get().pk}/remove"
    operator.post(address)
    assert DraftRemark.objects.exists()
    assert "Mentored" in reviewer.post(address, headers=HTMX).context["resume_html"]


def test_a_flip_lists_the_other_jobs_that_it_flips_and_previews_the_resume(reviewer, run, run_posting):
    twin = run_posting(SENIOR.model_copy(update={"company_name": "Tern Freight"}))
    skipped = run_posting(SENIOR)
    (form, _) = reviewer.get(f"/runs/{skipped.id}/on/skip", headers=HTMX).context["forms"]
    ((way, flipped),) = form.ways().items()
    assert flipped == [(twin.posting, "pass")]
    assert "300" in say(reviewer, skipped, "skip/should-pass", "preview", way=way).context["resume_html"]


def test_an_operator_turns_a_remark_into_an_edit(candidate, operator, run):
    remark = give_feedback(run, author="rae", comment="Too much about mentoring")
    query = f"answering={remark.pk}"
    page = operator.get(f"/runs/{run.id}?{query}").text
    assert "rae said:" in page
    assert f"id=mentoring&amp;{query}" in page

    say(client_of(member(candidate, "reviewer")), run, f"line/hide?id=queries&{query}", "send")
    assert Feedback.objects.get(pk=remark.pk).proposal is None
    reply = say(operator, run, f"line/hide?id=mentoring&{query}", "send")
    assert reply["HX-Redirect"] == f"/proposals/{Feedback.objects.get(pk=remark.pk).proposal_id}"
    assert "rae said:" not in operator.get(f"/runs/{run.id}?{query}").text


def test_previews_work_without_javascript(reviewer, run):
    reply = reviewer.post(f"/runs/{run.id}/on/line/correct?id=tracking", {"do": "preview", "text": CORRECTED})
    assert "<html" in reply.text
    assert marks(reply.text) == {"tracking": "changed"}


def test_a_preview_says_that_a_stricter_check_would_hold_the_resume(reviewer, run):
    reply = say(reviewer, run, "gate/gate", "preview", gate__min_lines=40, page__pages=1)
    assert "This resume would be held." in reply.text


def test_a_models_summary_shows_the_facts_that_it_cites(endpoint, reviewer, run_posting):
    endpoint.answer = writing({}, ("Built a shipment tracking API in Python and Django.", ["tracking"]))
    run = run_posting()
    assert marks(reviewer.get(f"/runs/{run.id}").text)[""].startswith("model")
    assert "for 300 depots" in reviewer.get(f"/runs/{run.id}/on/summary", headers=HTMX).text


def test_a_runs_page_is_under_the_jobs_tab(operator, run_posting):
    page = operator.get(f"/runs/{run_posting().id}").text
    assert 'aria-current="page">Jobs' in page
    assert page.count('aria-current="page"') == 1


def test_an_operator_meets_no_proposal_or_revision_on_a_resumes_page(operator, run, finish_runs):
    say(operator, run, "line/correct?id=tracking", "save", text=CORRECTED)
    say(operator, run, "line/hide?id=mentoring", "")
    finish_runs()
    run.posting.refresh_from_db()
    again = run.posting.latest_run_id
    subjects = ("line?id=queries", "skill?id=PostgreSQL", "header", "summary", "pass", "gate", "resume")
    paths = [f"/runs/{run.id}", f"/runs/{again}?since=1", *(f"/runs/{again}/on/{subject}" for subject in subjects)]
    words = " ".join(strip_tags(operator.get(path).text) for path in paths)
    assert all(said in words for said in ("Approved by", "waits for your approval", "Undo", "Test this change"))
    assert re.findall(r"(?i)\w*(?:propos|revision)\w*", words) == []
