from feedback.proposals.proposing import propose
from hermes_resume.api.insights import PAGE_SIZE
from pool.edits import SetPolicy
from pool.revisions import current_revision
from tests.sample_jobs import job_like


def test_a_figure_has_its_basis_and_records_and_is_null_when_not_measured(api, run_posting):
    first = run_posting()
    for title in ("Engineer I", "Engineer II"):
        job_like(first, title, 70)

    steps = {chart["id"]: chart["steps"] for chart in api.get("/api/insights").json()["charts"]}

    (coverage,) = steps["coverage"]
    assert 0 < coverage["figures"][0]["value"] <= 1
    assert coverage["figures"][0]["basis"] == "measured"
    assert coverage["records"].startswith("/c/noor/insights/runs?")
    assert steps["corrections"][0]["figures"][0]["value"] is None


def test_experiments_are_paged_and_private(api, outsider, candidate):
    edit = SetPolicy(field="screening.pass_score", value=10)
    for number in range(PAGE_SIZE + 1):
        propose(current_revision(candidate), [edit], author="oli", summary=f"Idea {number}")

    first, second = (api.get(f"/api/insights/experiments?page={page}").json() for page in (1, 2))

    assert (first["next_page"], second["next_page"]) == (2, None)
    assert [(one["summary"], one["outcome"]) for one in second["experiments"]] == [("Idea 0", "waiting")]
    assert outsider.get("/api/insights/experiments").json()["experiments"] == []
    assert api.get("/api/insights/experiments?page=0").status_code == 400
