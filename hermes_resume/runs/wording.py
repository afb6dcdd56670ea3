"""The one record of what people decided about wordings. It serves all of a candidate's jobs, and the latest stands."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from hermes_resume.engine.values.wording import SUMMARY, WordingDecision
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run, WordingRuling
from pool.models import Revision

# A fact's id or `SUMMARY`, and an exact text for it.
Wording = tuple[str, str]


def latest_rulings(candidate_id: UUID) -> dict[Wording, WordingRuling]:
    rulings = WordingRuling.objects.filter(candidate=candidate_id).order_by("pk")
    rulings = rulings.select_related("run").defer("run__report_json", "run__options_json")
    return {(ruling.subject, ruling.text): ruling for ruling in rulings}


def rejected_wordings(candidate_id: UUID) -> set[Wording]:
    """Those that were rejected or withdrawn, and not accepted since."""
    return {wording for wording, accepted in _latest_answers(candidate_id).items() if not accepted}


def record_rulings(
    candidate_id: UUID, accepted: Mapping[Wording, bool], *, author: str, run: Run | None = None
) -> None:
    if accepted:
        WordingRuling.objects.bulk_create(
            WordingRuling(candidate_id=candidate_id, subject=subject, text=text, accepted=yes, author=author, run=run)
            for (subject, text), yes in accepted.items()
        )


def decisions_to_pin(job: JobPosting, revision: Revision) -> tuple[WordingDecision, ...]:
    """Every run holds a copy, so those that can't bear on it are left out. A summary is accepted for one job only."""
    open_facts = {fact.id for *_, fact in revision.inputs.placed_facts() if not fact.wording and not fact.hidden}
    summaries = set(WordingRuling.objects.filter(run__posting=job, subject=SUMMARY).values_list("text", flat=True))
    return tuple(
        WordingDecision(id=subject, text=text, accepted=accepted)
        for (subject, text), accepted in _latest_answers(job.candidate_id).items()
        if subject in open_facts or (subject == SUMMARY and (text in summaries or not accepted))
    )


def follow_revision(instance: Revision, **signal: Any) -> None:
    """A change to the pool is a decision too, whether it came from a form, a proposal, an import or a revert.

    A wording that a fact gains is accepted. One that it loses is withdrawn, as are all that were accepted for a text
    which it no longer has.
    """
    if instance.parent is None:
        return
    before = {fact.id: fact for *_, fact in instance.parent.inputs.placed_facts()}
    latest = _latest_answers(instance.candidate_id)
    accepted: dict[Wording, bool] = {}
    for *_, fact in instance.inputs.placed_facts():
        old = before.get(fact.id)
        if old and (old.text, old.wording) == (fact.text, fact.wording):
            continue
        if old and old.text != fact.text:
            accepted |= {wording: False for wording in latest if wording[0] == fact.id}
        if old and old.wording:
            accepted[fact.id, old.wording] = False
        if fact.wording:
            accepted[fact.id, fact.wording] = True
    news = {wording: yes for wording, yes in accepted.items() if latest.get(wording) != yes}
    record_rulings(instance.candidate_id, news, author=instance.author)


def _latest_answers(candidate_id: UUID) -> dict[Wording, bool]:
    rulings = WordingRuling.objects.filter(candidate=candidate_id).order_by("pk")
    return {(subject, text): yes for subject, text, yes in rulings.values_list("subject", "text", "accepted")}
