"""Applied proposals, later jobs and lessons, for the tests of what happens afterwards."""

from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.scenarios import add_scenario
from feedback.proposals.deciding import approve
from feedback.proposals.proposing import propose
from hermes_resume.jobs.intake import submit_posting
from pool.edits import AddLesson, SetPolicy
from pool.revisions import apply_edits, current_revision
from tests.conftest import BACKEND_JOB, TODAY

SKIP_EVERYTHING = SetPolicy(field="screening.pass_score", value=100)


def proposed(candidate, *edits, proposer=""):
    return propose(current_revision(candidate), edits, author="oli", summary="A change", proposer=proposer)


def applied(candidate, *edits, proposer=""):
    return approve(proposed(candidate, *edits, proposer=proposer), author="oli", reason="Worth a try")


def new_jobs(candidate, count):
    """Backend jobs at different employers, queued."""
    first = candidate.postings.count()
    changes = (
        {"company_name": f"Carrier {n}", "job_description": f"Depot {n}. {BACKEND_JOB.job_description}"}
        for n in range(first, first + count)
    )
    return [submit_posting(candidate, BACKEND_JOB.model_copy(update=new), today=TODAY).posting for new in changes]


def review(jobs, decision="pass", **facts):
    return [add_scenario(job, Expectation(decision=decision, **facts), author="rowan") for job in jobs]


def teach(candidate, *lessons):
    edits = [AddLesson.model_validate({"lesson": lesson}) for lesson in lessons]
    return apply_edits(candidate, edits, author="oli", reason="Lessons")
