import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from feedback.proposals.proposing import propose
from hermes_resume.jobs.intake import submit_posting
from pool.edits import CorrectFact
from pool.revisions import apply_edits
from tests.conftest import BACKEND_JOB, TODAY

LISTS = {"job-descriptions": 5, "runs": 5, "proposals": 5, "revisions": 6}


def add_one_of_each(candidate, number):
    submit_posting(candidate, BACKEND_JOB.model_copy(update={"company_name": f"Depot {number}"}), today=TODAY)
    edit = CorrectFact(fact="queries", text=f"Cut PostgreSQL query time by {number}%.")
    revision = apply_edits(candidate, [edit], author=f"author{number}", reason="Count")
    propose(revision, [CorrectFact(fact="queries", text="Cut query time.")], author="rowan", summary="Vaguer")


@pytest.fixture(autouse=True)
def five_of_each(candidate):
    for number in range(5):
        add_one_of_each(candidate, number)
    # Ties, which only the id can order.
    candidate.postings.update(created_at=timezone.now())


def rows(api, name, **query):
    reply = api.get(f"/api/{name}", query).json()
    return reply[name.replace("-", "_")], reply["next_cursor"]


@pytest.mark.parametrize("name", LISTS)
def test_pages_hold_every_row_once_while_others_arrive(api, candidate, name):
    everything, _ = rows(api, name)
    assert (len(everything), rows(api, name, order="oldest")[0]) == (LISTS[name], everything[::-1])

    seen, cursor = rows(api, name, limit=2)
    add_one_of_each(candidate, 9)
    while cursor:
        page, cursor = rows(api, name, limit=2, cursor=cursor)
        seen += page

    assert seen == everything


def test_a_longer_page_takes_no_more_queries(api):
    def queries(name, limit):
        with CaptureQueriesContext(connection) as captured:
            rows(api, name, limit=limit)
        return len(captured)

    assert [queries(name, 5) for name in LISTS] == [queries(name, 1) for name in LISTS]


def test_filters_narrow_a_list(api):
    [job], _ = rows(api, "job-descriptions", search="DEPOT 3", is_used="false", status="queued")
    [run], _ = rows(api, "runs", job_description_id=job["id"])

    assert (run["id"], run["revision"]) == (job["run_id"], 4)
    assert rows(api, "runs", revision=4)[0] == [run]
    assert [row["number"] for row in rows(api, "revisions", author="author0")[0]] == [2]
    assert rows(api, "proposals", kind="tuning")[0] == rows(api, "runs", since="2999-01-01T00:00Z")[0] == []


def test_a_bad_query_is_400_and_names_the_parameter(api):
    others = rows(api, "revisions", limit=1)[1]
    for name, value in [("cursor", "x"), ("cursor", others), ("limit", 101), ("status", "fine"), ("since", "soon")]:
        reply = api.get("/api/runs", {name: value})
        assert (reply.status_code, reply.json()["message"].split(":")[0]) == (400, name)


def test_a_proposal_shows_its_diff_and_whether_it_is_stale(api):
    (newest, older), _ = rows(api, "proposals", limit=2)
    reply = api.get(f"/api/proposals/{newest['id']}").json()

    assert [(each["before"], each["after"]) for each in reply["changes"]] == [
        ("Cut PostgreSQL query time by 4%.", "Cut query time.")
    ]
    assert reply["stale"] is None
    assert "revision 6" in api.get(f"/api/proposals/{older['id']}").json()["stale"]
