"""Putting ideas in the inbox, without repeating what was offered before."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from feedback.evaluation.scenarios import feedback_for_proposers
from feedback.models import Feedback, Proposal, Sweep
from feedback.proposals.proposing import propose, why_stale
from feedback.sweep.proposers.interface import Idea
from pool.edits import AddLesson, Edit, EditLesson, SetPolicy, bind
from pool.errors import UserError
from pool.revisions import locked_revision

# An operator reads each one, and each is evaluated.
MOST_FROM_A_PROPOSER = 5
AUTHOR = "The sweep"


@transaction.atomic
def offer(sweep: Sweep, proposer: str, ideas: Iterable[Idea]) -> None:
    # Two sweeps at once must not both find an idea new.
    current = locked_revision(sweep.candidate)
    earlier = list(sweep.candidate.proposals.prefetch_related("evidence", "feedback"))
    waiting = [one for one in earlier if one.status == Proposal.Status.PENDING and not why_stale(one)]
    decided = [one for one in earlier if one.status != Proposal.Status.PENDING]
    aims_met: set[str] = set()
    # A sweep that goes on after a crash has made some already.
    made = list(sweep.proposals.filter(proposer=proposer))
    for idea in ideas:
        if idea.aim in aims_met or len(made) >= MOST_FROM_A_PROPOSER:
            continue
        try:
            edits = bind(idea.edits, sweep.revision.inputs)
            # The set-up may have changed while the proposer worked.
            bind(edits, current.inputs)
        except UserError:
            continue
        is_a_copy = any(_gist(edits) <= _gist(other.edits) for other in (*waiting, *made))
        if not is_a_copy and not _was_offered(idea, edits, waiting):
            if _was_offered(idea, edits, decided):
                continue
            made.append(_propose(sweep, proposer, idea))
        if idea.aim:
            aims_met.add(idea.aim)


def remarks_behind(sweep: Sweep, scenarios: Sequence[str], remarks: Sequence[str]) -> QuerySet[Feedback]:
    cited = Q(pk__in=remarks) | Q(run__posting__scenario__in=scenarios)
    return feedback_for_proposers(sweep.candidate).filter(cited)


def _propose(sweep: Sweep, proposer: str, idea: Idea) -> Proposal:
    proposal = propose(
        sweep.revision,
        idea.edits,
        author=AUTHOR,
        summary=idea.summary,
        proposer=proposer,
        evidence=list(remarks_behind(sweep, idea.scenarios, idea.remarks)),
        prompted_by=idea.scenarios,
        expected=idea.expected,
    )
    sweep.proposals.add(proposal)
    return proposal


def _was_offered(idea: Idea, edits: Sequence[Edit], earlier: Sequence[Proposal]) -> bool:
    """Whether earlier proposals had this idea, in any words, and the idea cites nothing that they didn't."""
    twins = [other for other in earlier if _gist(edits, words=False) & _gist(other.edits, words=False)]
    known = {scenario for twin in twins for scenario in twin.prompted_by}
    known |= {str(remark.pk) for twin in twins for remark in (*twin.evidence.all(), *twin.feedback.all())}
    return bool(twins) and known.issuperset((*idea.scenarios, *idea.remarks))


def _gist(edits: Iterable[Edit], *, words: bool = True) -> set[str]:
    """Keys for telling whether edits do the same. A setting moved the same way by another amount has the same key."""
    gist = set()
    for edit in edits:
        if isinstance(edit, SetPolicy) and isinstance(edit.value, int | float):
            gist.add(f"{edit.field} {'up' if edit.value > (edit.old[edit.slot().name] or 0) else 'down'}")
        elif isinstance(edit, AddLesson | EditLesson):
            lesson = edit.lesson
            gist.add(lesson.model_dump_json(include={"kind", "fact", "when", *(["text"] if words else [])}).casefold())
        else:
            gist.add(edit.model_dump_json(exclude={"replaces", "position"}).casefold())
    return gist
