"""Suites of scenarios with a known side, and a set-up that a known tuning edit improves."""

from itertools import count, islice

from feedback.evaluation.judging.scenario import Expectation, Scenario, falls_in_holdout
from feedback.evaluation.scenarios import import_scenarios
from feedback.proposals.proposing import propose
from hermes_resume.engine.values.posting import Posting
from pool.edits import SetPolicy
from pool.revisions import apply_edits, current_revision
from tests.conftest import BACKEND_JOB, TODAY

PASS, SKIP = Expectation(decision="pass"), Expectation(decision="skip")


def postings(held, number, name="Firm", like=BACKEND_JOB) -> list[Posting]:
    every = (like.model_copy(update={"company_name": f"{name} {n}"}) for n in count())
    return list(islice((posting for posting in every if falls_in_holdout(posting) == held), number))


def add_suite(candidate, development=20, holdout=20, expect=PASS, name="Firm", like=BACKEND_JOB):
    made = [*postings(False, development, name, like), *postings(True, holdout, name, like)]
    values = [Scenario(id="", posting=posting, expect=expect, as_of=TODAY) for posting in made]
    return import_scenarios(candidate, values, author="oli")


def pass_score(value):
    return SetPolicy(field="screening.pass_score", value=value)


def make_too_strict(candidate):
    """Every job is skipped, until `tuning` lowers the score again."""
    apply_edits(candidate, [pass_score(100)], author="oli", reason="Strict")


def tuning(candidate, value=40, **fields):
    return propose(current_revision(candidate), [pass_score(value)], author="oli", summary="Move the bar", **fields)
