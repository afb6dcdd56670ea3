"""A named cause for every difference between two runs of a posting, or two revisions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import QuerySet

from feedback.history.bisection import Cause, Span
from feedback.history.comparison import Parts, changed_parts, text_of, visible_parts
from feedback.history.replay import HOLDS_WORDING, MODEL_RULES, cited_by, facts_in, replay
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.wording import SUMMARY, Rewording
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from pool.changes import describe
from pool.edits import Edit, apply, edits_between
from pool.edits.draft import Draft, UnknownItemError
from pool.edits.operations import carry_out
from pool.edits.slots import PlaceSlot, Slot
from pool.errors import UserError
from pool.models import Revision

DATE = Cause("the date of the run")
CORRECTION = Cause("a correction to the job's details")
FORCE = Cause("the choice to make a resume anyway")
WORDING = Cause("a decision on the model's wording")
MODEL = Cause("the model")
ENGINE = Cause("another version of Hermes Resume")
LIKENESS = Cause("whether the embedding model was there to rank the facts")
LAYOUT = Cause("how the resume fitted on the page")
FAILURE = Cause("a run that failed")


class Explained(NamedTuple):
    label: str
    before: str
    after: str
    causes: Sequence[Cause]


def finished_runs(job: JobPosting) -> QuerySet[Run]:
    """Newest first, with no report loaded until one is read."""
    runs = job.runs.filter(finished_at__isnull=False).select_related("revision").order_by("-created_at")
    return runs.defer("report_json", "revision__inputs_json", "revision__edits_json")


def run_before(run: Run) -> Run | None:
    """A failed run has nothing to compare, so it is passed over."""
    return finished_runs(run.posting).filter(created_at__lt=run.created_at).exclude(status=Run.Status.FAILED).first()


def explain_runs(old: Run, new: Run) -> list[Explained]:
    """Either may be the earlier one: `before` is always `old`'s, and the causes are the same both ways."""
    if old.posting_id != new.posting_id:
        raise UserError("These runs are of different postings.")
    if old.report is None or new.report is None:
        raise UserError("A run can be compared once it has finished.")
    changes = changed_parts(visible_parts(old.report), visible_parts(new.report))
    if "failed" in (old.report.status, new.report.status):
        return [Explained(*changes["status"], [FAILURE])] if "status" in changes else []

    path = _Path(*sorted((old, new), key=lambda run: (run.revision.number, run.created_at)))
    causes = {key: path.causes(key) for key in changes}
    # The page's fit is only predicted in a replay, so a line may have been pushed on or off by the other changes.
    others = dict.fromkeys(cause for found in causes.values() for cause in found)
    return [Explained(*change, causes[key] or path.unexplained(list(others))) for key, change in changes.items()]


class _Path:
    """What lies between two runs. Its changes are replayed one at a time, to see which one alters a part."""

    def __init__(self, first: Run, last: Run) -> None:
        self.first, self.last = first, last
        self.start, self.end = first.options, last.options
        self.span = Span(first.posting.candidate, first.revision.number, last.revision.number)

    def causes(self, key: str) -> list[Cause]:
        revised = self._on(self.last.revision)
        dated = replay(self.last, self.last.revision, as_of=self.end.as_of, force=self.start.force)
        forced = replay(self.last, self.last.revision, as_of=self.end.as_of, force=self.end.force)
        if text_of(dated, key) != text_of(forced, key):
            return [FORCE]
        # A replay only predicts what fits, so it may lack a printed line. The history of the line's facts is used then.
        cited = _cited(self.first.report, key) | _cited(self.last.report, key)
        causes = self._revisions(key) or self.span.causes(partial(facts_in, ids=cited))
        if self.first.corrections != self.last.corrections:
            corrected = replay(self.last, self.last.revision, as_of=self.start.as_of, force=self.start.force)
            if text_of(revised, key) != text_of(corrected, key):
                causes.append(CORRECTION)
            revised = corrected
        if self.start.likeness != self.end.likeness and self.start.likeness and self.end.likeness:
            ranked = replay(self.last, self.last.revision, as_of=self.start.as_of, force=self.start.force)
            if text_of(revised, key) != text_of(ranked, key):
                causes.append(LIKENESS)
            revised = ranked
        if text_of(revised, key) != text_of(dated, key):
            causes.append(DATE)
        return list(dict.fromkeys([*causes, *self._wording(key, explained=bool(causes))]))

    def unexplained(self, others: list[Cause]) -> list[Cause]:
        if self.first.engine_version != self.last.engine_version:
            return [ENGINE]
        if self.start.likeness != self.end.likeness:
            return [LIKENESS, *others]
        if others:
            return [LAYOUT, *others]
        if self.start.model or self.end.model:
            return [MODEL]
        return [LAYOUT if self.first.engine_version == ENGINE_VERSION else ENGINE]

    def _on(self, revision: Revision) -> Parts:
        return replay(self.first, revision, as_of=self.start.as_of, force=self.start.force)

    def _revisions(self, key: str) -> list[Cause]:
        if not key.startswith("order:"):
            return self.span.causes(lambda revision: text_of(self._on(revision), key))
        start = self._on(self.first.revision)
        return self.span.causes(lambda revision: key in changed_parts(start, self._on(revision)))

    def _wording(self, key: str, *, explained: bool) -> list[Cause]:
        before, after = (_rewordings(run.report, key) for run in (self.first, self.last))
        if key == "status":
            waits = [any(new.status == "pending" for new in side) for side in (before, after)]
            if explained or waits[0] == waits[1]:
                return []
            return self._revisions(HOLDS_WORDING) or [WORDING if self._decided(before + after) else MODEL]
        if [new.text for new in before if new.prints] == [new.text for new in after if new.prints]:
            return []
        if self._decided(before + after):
            return [WORDING]
        return [MODEL, *(self._revisions(MODEL_RULES) if self.start.model and self.end.model else ())]

    def _decided(self, rewordings: Sequence[Rewording]) -> bool:
        """Whether both runs used a model, and a person decided on one of these wordings for only one of them."""
        if not (self.start.model and self.end.model):
            return False
        differing = set(self.start.wording) ^ set(self.end.wording)
        return any((word.id, word.text) == (new.id, new.text) for word in differing for new in rewordings)


def _cited(report: Report | None, key: str) -> set[str]:
    return cited_by(line for line in report.lines if key == f"line:{line.id}") if report else set()


def _rewordings(report: Report | None, key: str) -> list[Rewording]:
    """The model's wordings that belong to this part of the report."""
    if report is None:
        return []
    if key == "status":
        return list(report.rewordings)
    ids = _cited(report, key)
    return [new for new in report.rewordings if new.id in ids or (new.id, key) == (SUMMARY, "summary")]


def explain_revisions(old: Revision, new: Revision) -> list[Explained]:
    """The net change from `old` to `new`, in either direction."""
    span = Span(old.candidate, *sorted((old.number, new.number)))
    drafts: dict[int, Draft] = {}

    def values(slots: Sequence[Slot], revision: Revision) -> list[object]:
        if revision.number not in drafts:
            drafts[revision.number] = Draft(revision.inputs)
        return [_read(slot, drafts[revision.number]) for slot in slots]

    explained = []
    inputs = old.inputs
    for edits in _steps(old, new):
        causes = span.causes(partial(values, [slot for edit in edits for slot in edit.writes()]))
        explained += [Explained(*change, causes) for change in describe(edits, inputs)]
        inputs = apply(edits, inputs)
    return explained


def _steps(old: Revision, new: Revision) -> Iterator[list[Edit]]:
    """The edits one at a time. Edits that leave an entry with no role are grouped with the next that gives it one."""
    draft = Draft(old.inputs)
    step = []
    for edit in edits_between(old.inputs, new.inputs):
        step.append(carry_out(edit, draft))
        if all(entry["roles"] for entry in draft.tree["entries"]):
            yield step
            step = []


def _read(slot: Slot, draft: Draft) -> object:
    try:
        if isinstance(slot, PlaceSlot):
            # Its neighbours, not its position: an item that is out of order may keep the same number.
            item = draft.item(slot.type, slot.id)
            return item.parent, [node.get("id") or node["name"] for node in draft.siblings(item.type, item.parent)]
        return slot.read(draft)
    except UnknownItemError:
        return None
