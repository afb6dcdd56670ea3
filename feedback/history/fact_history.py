"""One fact through the revisions, and the resumes that carry an old version of it."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, When

from hermes_resume.runs.models import Run
from hermes_resume.runs.printed import PrintedFact, version_of
from pool.edits import CorrectFact, Edit, HideFact, RemoveItem
from pool.models import Candidate, Revision
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs


class FactEvent(NamedTuple):
    revision: Revision
    what: str
    before: str
    after: str


class FactHistory(NamedTuple):
    # Oldest first. Empty if there never was such a fact.
    events: list[FactEvent]
    # Everything that it has ever said.
    texts: set[str]


def history_of(candidate: Candidate, fact_id: str, *, up_to: int | None = None) -> FactHistory:
    # Any edit that touches a fact holds its id, even one that adds or removes a whole entry.
    naming = candidate.revisions.filter(edits_json__contains=json.dumps(fact_id, ensure_ascii=False))
    revisions = (naming | candidate.revisions.filter(number=1)).defer("inputs_json", "edits_json").order_by("number")
    history, old = FactHistory([], set()), None
    for revision in revisions.filter(number__lte=up_to) if up_to else revisions:
        placed = revision.inputs.find_fact(fact_id)
        new = placed.fact if placed else None
        history.events.extend(FactEvent(revision, *event) for event in _events(old, new))
        if new:
            history.texts.add(new.text)
        old = new
    return history


def _events(old: Fact | None, new: Fact | None) -> Iterator[tuple[str, str, str]]:
    if old is None or new is None:
        if new:
            yield "Added, hidden" if new.hidden else "Added", "", new.text
        elif old:
            yield "Removed", old.text, ""
        return
    if old.text != new.text:
        yield "Corrected", old.text, new.text
    if old.wording != new.wording and (new.wording or old.text == new.text):
        yield "Reworded", old.wording or new.text, new.wording or new.text
    if old.hidden != new.hidden:
        yield ("Hidden", new.text, "") if new.hidden else ("Shown again", "", new.text)


def outdated_texts(history: FactHistory, inputs: Inputs, fact_id: str) -> set[str]:
    """The fact's past texts that may no longer be printed."""
    placed = inputs.find_fact(fact_id)
    return history.texts - {placed.fact.text} if placed and not placed.fact.hidden else history.texts


def withdrawn_by(edits: Sequence[Edit], base: Revision) -> dict[str, set[str]]:
    """For each fact that these edits correct, hide or remove, the texts that would become outdated."""
    kept: dict[str, set[str]] = {}
    for edit in edits:
        match edit:
            case CorrectFact():
                kept.setdefault(edit.fact, {edit.text})
            case HideFact(hidden=True, fact=fact_id) | RemoveItem(type="fact", id=fact_id):
                kept[fact_id] = set()
    return {key: history_of(base.candidate, key, up_to=base.number).texts - texts for key, texts in kept.items()}


def sent_with(candidate: Candidate, fact_id: str, texts: Collection[str]) -> QuerySet[Run]:
    """The resumes that were sent to an employer with one of these versions, newest job first."""
    versions = [version_of(text) for text in texts]
    printed = PrintedFact.objects.filter(run=OuterRef("pk"), candidate=candidate, fact=fact_id, version__in=versions)
    # The index of all jobs is in this order and holds the stage, so only jobs that were applied for are read.
    applied = Run.objects.filter(sent_for__candidate=candidate, sent_for__stage__gt="")
    sent = applied.filter(_row_by_row(Q(Exists(printed))))
    return _listed(sent).order_by("-sent_for__created_at", "-sent_for__id")


def unsent_with(candidate: Candidate, fact_id: str, texts: Collection[str]) -> QuerySet[Run]:
    """The jobs' newest resumes that have one of these versions, and were not sent."""
    runs = Run.objects.filter(
        _row_by_row(Q(posting__latest_run=F("pk"))),
        printed_facts__candidate=candidate,
        printed_facts__fact=fact_id,
        printed_facts__version__in=[version_of(text) for text in texts],
    )
    return _listed(runs.filter(_row_by_row(Q(sent_for=None)))).order_by("-printed_facts__id")


def _row_by_row(condition: Q) -> Case:
    """Stop PostgreSQL from planning this as a join, for which it would sort every row to return one page."""
    return Case(When(condition, then=True), default=False)


def _listed(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.select_related("posting").defer("report_json", "posting__value_json")
