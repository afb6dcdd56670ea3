"""Reviewed jobs for the sweep's tests, made without rendering."""

import operator
from itertools import count

from feedback.evaluation.judging.scenario import Expectation, falls_in_holdout
from feedback.reviews.remarks import give_feedback
from feedback.sweep.sweeping import sweep
from hermes_resume.engine.pipeline import preview
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.runs.finishing import finish
from tests.conftest import BACKEND_JOB, TODAY

_numbers = count()


def posting(*, held=False, more="", **fields):
    """BACKEND_JOB at a new employer, on the chosen side of the holdout."""
    while True:
        company = f"Marrow{next(_numbers)} Logistics"
        text = fields.get("job_description", BACKEND_JOB.job_description) + more
        made = BACKEND_JOB.model_copy(update={**fields, "company_name": company, "job_description": text})
        if falls_in_holdout(made) == held:
            return made


def ran(candidate, **fields):
    job = posting(**fields)
    run = submit_posting(candidate, job, today=TODAY)
    finish(run, preview(run.revision.inputs, job, run.options))
    run.refresh_from_db()
    return run


def reviewed(candidate, times=1, *, decision="pass", comment="As it should be.", shows=(), omits=(), **fields):
    expect = Expectation(decision=decision, shows=shows, omits=omits)
    return [give_feedback(ran(candidate, **fields), author="rae", comment=comment, expect=expect) for _ in range(times)]


def swept(candidate):
    record = sweep(candidate, operator.call)
    assert record.problems == []
    return record


def summaries(record):
    return [proposal.summary for proposal in record.proposals.order_by("created_at")]
