"""A person's decisions on a model's new wording."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.db import transaction

from feedback.models import Proposal
from feedback.proposals.deciding import approve, reject
from feedback.proposals.proposing import propose
from hermes_resume.engine.values.wording import SUMMARY, Rewording
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run, WordingRuling
from hermes_resume.runs.submit import queue_run
from hermes_resume.runs.wording import Wording, latest_rulings, record_rulings
from pool.edits import RewordFact
from pool.errors import ConflictError, UserError
from pool.models import Candidate
from pool.revisions import locked_revision
from pool.schema.inputs import Inputs


class Offer(NamedTuple):
    """A model's line that a person may decide on, or decide on again."""

    line: Rewording
    # The latest word on it, which may be from another job or newer than the run.
    ruling: WordingRuling | None

    @property
    def is_rejected(self) -> bool:
        return self.ruling is not None and not self.ruling.accepted


def undecided(run: Run) -> list[Rewording]:
    return [line for line in _offered(run) if line.status == "pending"]


def offers(run: Run) -> list[Offer]:
    lines = _offered(run)
    rulings = latest_rulings(run.posting.candidate_id) if lines else {}
    return [Offer(line, rulings.get((line.id, line.text))) for line in lines]


@transaction.atomic
def decide_wording(run: Run, accepted: Mapping[str, bool], *, author: str, is_operator: bool) -> Run:
    """Record these decisions, by rewording id, and queue the same run again, which its stored replies will answer.

    Any change to the evidence's wordings becomes a proposal, which is approved at once for an operator.
    """
    current = locked_revision(run.posting.candidate)
    # Lock the job before the suite, as a sign-off does, or the two could deadlock.
    job = JobPosting.objects.select_for_update(no_key=True).get(pk=run.posting_id)
    if job.latest_run_id != run.pk:
        raise ConflictError("This job has a newer run. Decide on the wording there.")
    lines = {line.id: line for line in _offered(run)}
    if not accepted:
        raise UserError("Accept or reject at least one line.")
    if unknown := sorted(accepted.keys() - lines.keys()):
        raise UserError(f"No new wording is waiting for {', '.join(unknown)}.")

    edits = [edit for key, yes in accepted.items() for edit in _evidence_edits(lines[key], yes, current.inputs)]
    said = {(key, lines[key].text): yes for key, yes in accepted.items()}
    _replace_waiting_proposals(current.candidate, said, author)
    record_rulings(current.candidate_id, said, author=author, run=run)
    if edits:
        proposal = propose(current, edits, author=author, summary=_summary(edits))
        if is_operator:
            approve(proposal, author=author)
    return queue_run(run.posting, run.revision, run.options)


def _offered(run: Run) -> list[Rewording]:
    return [line for line in run.report.rewordings if line.prints or line.status == "rejected"] if run.report else []


def _evidence_edits(line: Rewording, accepted: bool, now: Inputs) -> Iterator[RewordFact]:
    """Store an accepted wording with its fact, or remove a rejected one. A fact that has a wording keeps it."""
    for citation in line.facts:
        placed = now.find_fact(citation.id)
        if accepted and (placed is None or placed.fact.hidden or placed.fact.text != citation.text):
            raise ConflictError(f"“{citation.text}” has changed since this run. Rerun the job first.")
        if placed and line.id != SUMMARY and placed.fact.wording == ("" if accepted else line.text):
            yield RewordFact(fact=citation.id, text=line.text if accepted else "")


def _replace_waiting_proposals(candidate: Candidate, said: Mapping[Wording, bool], author: str) -> None:
    """Reject waiting proposals about the same wordings, since approving one would undo this decision."""
    for proposal in candidate.proposals.filter(status=Proposal.Status.PENDING, kind=Proposal.Kind.REPAIR):
        edits = [edit for edit in proposal.edits if isinstance(edit, RewordFact)]
        rest = [edit for edit in edits if (edit.fact, edit.text or edit.old["wording"]) not in said]
        if len(rest) < len(edits) == len(proposal.edits):
            if rest:
                propose(proposal.base, rest, author=proposal.author, summary=_summary(rest))
            reject(proposal, author=author, reason="A later decision on its wording took its place.")


def _summary(edits: list[RewordFact]) -> str:
    kept = sum(bool(edit.text) for edit in edits)
    counts = {"keep": kept, "withdraw": len(edits) - kept}
    parts = [f"{verb} {count} wording{'s' if count > 1 else ''}" for verb, count in counts.items() if count]
    return " and ".join(parts).capitalize()
