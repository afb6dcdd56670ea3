"""What the scripted reviewer and operator do, in order. Their opinions are written here, and the results are real."""

import csv
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from feedback.evaluation.final_test import ask_for_final_test, can_ask
from feedback.evaluation.judging.scenario import Expectation
from feedback.follow_up import lessons
from feedback.models import Feedback, Proposal
from feedback.proposals.deciding import approve, is_proven, reject
from feedback.proposals.inbox import mark_reviewed
from feedback.proposals.proposing import propose
from feedback.reviews import signing
from feedback.reviews.remarks import give_feedback
from feedback.sweep.sweeping import queue_sweep
from hermes_resume.demo import HISTORY_FILE
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.fingerprint import fingerprint
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import Shelf
from hermes_resume.jobs.tracking import shelve
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import why_out_of_date
from pool.edits import AddLesson, SetPolicy
from pool.models import Candidate
from pool.revisions import apply_edits, current_revision

SOURCE = "scripted example"
# With a space, like the visitor's, so that no person's account can have either name.
REVIEWER = "Scripted reviewer"
OPERATOR = "Scripted operator"
_STRICT_SCORE = 62
_STRICTER_SCORE = 80
_NEVER_PRINTED = "Helped the support team"
# The facts that the reviewer would rather not see, by how they begin.
_DISLIKED = {
    "Scheduled weekly restore drills": "It reads like a chore.",
    "Released signed binaries": "Everyone does that.",
    "Measured a replay speed": "A laptop is no benchmark.",
    "Added calendar feeds": "It is too small a thing.",
}
# Kept for the last jobs, so that the visitor finds a remark waiting.
_DISLIKED_LAST = {"Published the cleaned time series": "It adds little to the line above."}


class PastJob(NamedTuple):
    posting: Posting
    wanted: bool


@cache
def past_jobs() -> tuple[PastJob, ...]:
    with HISTORY_FILE.open(encoding="utf-8", newline="") as file:
        return tuple(PastJob(_posting(row), row["wanted"] == "yes") for row in csv.DictReader(file))


def _posting(row: dict[str, str]) -> Posting:
    requirements = "\n".join(f"- Experience with {skill}" for skill in row["skills"].split("; "))
    return Posting(
        company_name=row["company"],
        title=row["title"],
        location=row["location"],
        source=SOURCE,
        job_description=f"Join {row['company']} and help us {row['work']}.\n\nRequirements\n{requirements}",
    )


def _tighten_too_far(candidate: Candidate) -> None:
    """The mistake that the loop has to find."""
    edit = SetPolicy(field="screening.pass_score", value=_STRICT_SCORE)
    apply_edits(candidate, [edit], author=OPERATOR, reason="Pass only the best-scoring jobs, on a hunch.")


def _submit(jobs: slice, candidate: Candidate) -> None:
    """Archived from the start, so that they never get in among the jobs that wait for the visitor."""
    for job in past_jobs()[jobs]:
        with suppress(DuplicatePostingError):
            shelve(submit_posting(candidate, job.posting, today=timezone.localdate()).posting, Shelf.ARCHIVED)


def _review(jobs: slice, disliked: dict[str, str], candidate: Candidate) -> None:
    reviewer, _ = User.objects.get_or_create(username=REVIEWER, defaults={"password": make_password(None)})
    for job in past_jobs()[jobs]:
        run = candidate.postings.get(fingerprint=fingerprint(job.posting)).latest_run
        if run is None or run.status not in (Run.Status.READY, Run.Status.SKIPPED):
            continue
        if job.wanted == (run.status == Run.Status.SKIPPED):
            give_feedback(
                run,
                author=REVIEWER,
                comment="This job should have passed." if job.wanted else "This job should have been skipped.",
                target=Feedback.Target.PREFILTER,
                expect=Expectation(decision="pass" if job.wanted else "skip"),
            )
        elif not job.wanted:
            signing.agree_with_skip(run, reviewer)
        elif _correct_a_line(run, disliked):
            signing.send_back(run, reviewer, "One line should go.")
        elif not why_out_of_date(run):
            signing.accept(run, reviewer)


def _correct_a_line(run: Run, disliked: dict[str, str]) -> bool:
    """The reviewer objects to one line of a resume at most, and to each line only once."""
    said = Feedback.objects.filter(author=REVIEWER, run__posting__candidate=run.posting.candidate_id)
    for line in run.report.lines if run.report else ():
        why = next((why for opening, why in disliked.items() if line.text.startswith(opening)), "")
        comment = f"Leave out “{line.text}”. {why}"
        if why and not said.filter(comment=comment).exists():
            lesson = AddLesson.model_validate({"lesson": {"kind": "avoid_fact", "fact": line.id}})
            give_feedback(run, author=REVIEWER, comment=comment, target=Feedback.Target.SELECTION, edits=[lesson])
            return True
    return False


def _waiting(candidate: Candidate) -> QuerySet[Proposal]:
    """Never the visitor's own proposals."""
    pending = candidate.proposals.filter(status=Proposal.Status.PENDING).order_by("created_at")
    return pending.filter(author__in=[REVIEWER, OPERATOR]) | pending.exclude(proposer="")


def _approve_repairs(candidate: Candidate) -> None:
    for proposal in _waiting(candidate).filter(kind=Proposal.Kind.REPAIR, author=REVIEWER):
        approve(proposal, author=OPERATOR)


def _decide_retirements(candidate: Candidate) -> None:
    for proposal in _waiting(candidate).filter(proposer=lessons.PROPOSER):
        if _NEVER_PRINTED in proposal.summary:
            approve(proposal, author=OPERATOR)


def _take_the_final_test(candidate: Candidate) -> None:
    if proposal := next(filter(can_ask, _waiting(candidate)), None):
        ask_for_final_test(proposal, author=OPERATOR)


def _approve_what_is_proven(candidate: Candidate) -> None:
    if proposal := next(filter(is_proven, _waiting(candidate)), None):
        approve(proposal, author=OPERATOR)


def _try_another_hunch(candidate: Candidate) -> None:
    edit = SetPolicy(field="screening.pass_score", value=_STRICTER_SCORE)
    summary = f"Raise the score that passes to {_STRICTER_SCORE}, to have fewer resumes to read."
    propose(current_revision(candidate), [edit], author=OPERATOR, summary=summary)


def _reject_what_is_worse(candidate: Candidate) -> None:
    for proposal in _waiting(candidate):
        if (evaluation := proposal.latest_evaluation) and evaluation.verdict == "worse":
            reject(proposal, author=OPERATOR, reason="It skips jobs that we want.")


def _close_wrong_skips(candidate: Candidate) -> None:
    remarks = Feedback.objects.filter(author=REVIEWER, run__posting__candidate=candidate, proposal=None)
    mark_reviewed(remarks, author=OPERATOR, summary="The sweep has drawn on this.")


def _add_a_needless_lesson(candidate: Candidate) -> None:
    """Something for the sweep to find useless."""
    for placed in current_revision(candidate).inputs.placed_facts():
        if placed.fact.text.startswith(_NEVER_PRINTED):
            lesson = AddLesson.model_validate({"lesson": {"kind": "avoid_fact", "fact": placed.fact.id}})
            apply_edits(candidate, [lesson], author=OPERATOR, reason="Keep support work off the page, just in case.")


def _batch(start: int, stop: int, disliked: dict[str, str] = _DISLIKED) -> tuple[Callable[[Candidate], object], ...]:
    return partial(_submit, slice(start, stop)), partial(_review, slice(start, stop), disliked)


# Each scene is quick. What it queues has finished before the next one begins.
SCENES: tuple[Callable[[Candidate], object], ...] = (
    *_batch(0, 12),
    queue_sweep,
    _approve_repairs,
    _add_a_needless_lesson,
    _tighten_too_far,
    *_batch(12, 60),
    queue_sweep,
    _take_the_final_test,
    _approve_what_is_proven,
    _close_wrong_skips,
    _approve_repairs,
    _decide_retirements,
    _try_another_hunch,
    _reject_what_is_worse,
    *_batch(60, 88, _DISLIKED_LAST),
    queue_sweep,
)
