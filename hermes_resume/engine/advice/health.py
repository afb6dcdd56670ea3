"""What would most improve a candidate's resumes, judged by their recent jobs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Literal, NamedTuple

from pydantic import BaseModel

from hermes_resume.engine.match.holdings import Holdings, holdings_of
from hermes_resume.engine.select.drafts import draft_lines
from hermes_resume.engine.select.impact import states_outcome
from hermes_resume.engine.select.lessons import FactLessons
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Requirement, Screening
from hermes_resume.engine.values.reading import CREDENTIALS
from hermes_resume.engine.values.resume import Line
from hermes_resume.engine.vocabulary import kind_of
from pool.schema.evidence import Entry
from pool.schema.inputs import Inputs

EXPIRY_WARNING_DAYS = 90
# A job that was skipped for any other reason would have been skipped whatever the evidence held.
_RULES_OF_EVIDENCE = frozenset({"licence", "language", "core_skill", "must_haves", "score"})

TopicName = Literal["certificates", "skills", "facts"]


class _Excerpt(BaseModel):
    """Some parts of a report, which are read from its JSON much faster than the whole."""

    status: str
    screening: Screening | None


class AsksExcerpt(_Excerpt):
    asks: tuple[Ask, ...] = ()


class ReportExcerpt(_Excerpt):
    requirements: tuple[Requirement, ...]
    lines: tuple[Line, ...]


class Advice(NamedTuple):
    subject: str
    # How many recent jobs it bore on.
    jobs: int = 0
    # Where a fact stands. A certificate has its position for an id.
    entry: Entry | None = None
    item_id: str = ""
    # For a certificate. Negative once it has expired.
    days_left: int = 0
    expires: date | None = None


class Topic(NamedTuple):
    name: TopicName
    findings: list[Advice]


def advice_topics(inputs: Inputs, recent: Sequence[ReportExcerpt], as_of: date) -> list[Topic]:
    """Certificates come first, since they have a deadline. The rest go by how many jobs their worst finding affects."""
    holdings = holdings_of(inputs, as_of)
    in_reach = [report for report in recent if was_in_reach(report)]
    ranked = [
        Topic("skills", _ranked(_skills_without_evidence(inputs, in_reach, holdings))),
        Topic("facts", _ranked(_facts_without_outcome(inputs, recent))),
    ]
    ranked = sorted((topic for topic in ranked if topic.findings), key=lambda topic: -topic.findings[0].jobs)
    certificates = sorted(_expiring(inputs, as_of), key=lambda finding: finding.days_left)
    return [Topic("certificates", certificates), *ranked] if certificates else ranked


def _ranked(findings: Iterator[Advice]) -> list[Advice]:
    return sorted(findings, key=lambda finding: finding.jobs, reverse=True)


def was_in_reach(report: _Excerpt) -> bool:
    if report.screening is None:
        return False
    return report.status != "skipped" or all(reason.rule in _RULES_OF_EVIDENCE for reason in report.screening.reasons)


def _skills_without_evidence(inputs: Inputs, reports: Sequence[ReportExcerpt], holdings: Holdings) -> Iterator[Advice]:
    asked = Counter(
        key for report in reports for key in {holdings.key(name) for item in report.requirements for name in item.names}
    )
    for skill in dict.fromkeys(skill for group in inputs.profile.skills.provable.values() for skill in group):
        kind = kind_of(skill) or "tool"
        if kind in CREDENTIALS or holdings.is_barred(skill):
            continue
        if not holdings.proof(skill, kind, "").facts:
            yield Advice(skill, asked[holdings.key(skill)])


def _facts_without_outcome(inputs: Inputs, reports: Sequence[ReportExcerpt]) -> Iterator[Advice]:
    """Judged as they would print: a fact together with those that follow it, where its outcome often is."""
    printed = Counter(fact.id for report in reports for line in report.lines for fact in line.facts)
    entries = {entry.id: entry for entry in inputs.entries}
    drafts, _ = draft_lines(inputs, FactLessons(frozenset(), frozenset()))
    for draft in sorted(drafts, key=lambda draft: draft.impact):
        first = draft.line.facts[0]
        if not any(states_outcome(fact.text) for fact in draft.line.facts):
            yield Advice(first.text, printed[first.id], entry=entries[draft.line.entry], item_id=first.id)


def _expiring(inputs: Inputs, as_of: date) -> Iterator[Advice]:
    """Of a certificate that is listed again after a renewal, only the latest date counts."""
    held = inputs.profile.certifications
    latest = {item.name: item for item in sorted(held, key=lambda item: item.expires or date.max)}
    for name, item in latest.items():
        if item.expires and (days_left := (item.expires - as_of).days) <= EXPIRY_WARNING_DAYS:
            yield Advice(name, item_id=str(held.index(item)), days_left=days_left, expires=item.expires)
