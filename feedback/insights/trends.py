"""Corrections, coverage and wrong skips over a candidate's recent runs, and the runs behind each figure."""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from statistics import fmean
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import UUID

from django.db.models import Count
from django.urls import reverse
from django.utils import timezone

from feedback.insights.figures import MOST_STEPS, Chart, Figure, Step, Unit
from feedback.models import Feedback, StoredScenario
from hermes_resume.runs.models import Run, SignOff, WordingRuling
from pool.models import Candidate

RECENT_RUNS = 240
SMALLEST_BATCH = 12
CASES_NEEDED = 3
_RESUMES = (Run.Status.READY, Run.Status.HELD)


class JobName(NamedTuple):
    title: str
    company_name: str


class RunBrief(NamedTuple):
    """Used in place of `Run`, which is several times slower to build. A page reads hundreds."""

    pk: UUID
    status: str
    created_at: datetime
    posting: JobName


class RunRecord(NamedTuple):
    """One run's value in each trend. None where the trend doesn't apply, such as wrong skips for a resume."""

    run: RunBrief
    revision: int
    corrections: int | None
    coverage: float | None
    wrong_skip: bool | None


class _Trend(NamedTuple):
    id: str
    title: str
    unit: Unit
    cases: str
    method: str
    value_of: Callable[[RunRecord], float | None]


_TRENDS = (
    _Trend(
        "corrections",
        "Corrections per resume",
        "number",
        "reviewed resumes",
        "Remarks that came with an edit, for each resume that someone reviewed. Lower is better.",
        lambda record: record.corrections,
    ),
    _Trend(
        "coverage",
        "Coverage",
        "share",
        "resumes",
        "How much of what a posting asks for its resume shows. It depends on the jobs as well as on the set-up.",
        lambda record: record.coverage,
    ),
    _Trend(
        "wrong-skips",
        "Wrong skips",
        "share",
        "reviewed skips",
        "Of the skips that someone reviewed, those that should have passed. Lower is better.",
        lambda record: record.wrong_skip,
    ),
)


def run_records(candidate: Candidate, first: datetime | None = None, last: datetime | None = None) -> list[RunRecord]:
    """The latest runs of the latest jobs, oldest first. `first` and `last` narrow them by when they were queued."""
    jobs = candidate.postings.order_by("-created_at").values("pk")[:RECENT_RUNS]
    decided = Run.objects.filter(posting__in=jobs, status__in=[*_RESUMES, Run.Status.SKIPPED])
    of_the_job = ("posting_id", "posting__title", "posting__company_name")
    columns = ("id", "status", "created_at", "outcome", "coverage", "revision__number", *of_the_job)
    recent = list(decided.order_by("-created_at").values_list(*columns, named=True)[:RECENT_RUNS])

    signed = set(SignOff.objects.filter(posting__in=jobs).values_list("posting", "outcome"))
    remarks = Feedback.objects.filter(run__posting__in=jobs).values_list("run")
    edits = dict(remarks.annotate(edits=Count("proposal")))
    wanted = dict(StoredScenario.objects.active().filter(job__in=jobs).values_list("job", "decision"))
    # Deciding on wording makes the same resume again. It counts once, with the remarks on its drafts.
    drafts = set(WordingRuling.objects.filter(run__posting__in=jobs).values_list("run", flat=True))
    on_drafts: dict[UUID, int] = {}

    records = []
    for row in reversed(recent):
        if row.posting_id in on_drafts:
            edits[row.id] = edits.get(row.id, 0) + on_drafts.pop(row.posting_id)
        if row.id in drafts and row.id in edits:
            on_drafts[row.posting_id] = edits[row.id]
        if row.id in drafts or (first and row.created_at < first) or (last and row.created_at > last):
            continue
        run = RunBrief(row.id, row.status, row.created_at, JobName(row.posting__title, row.posting__company_name))
        if run.status in _RESUMES:
            corrections = edits.get(run.pk, 0 if (row.posting_id, row.outcome) in signed else None)
            records.append(RunRecord(run, row.revision__number, corrections, row.coverage, None))
        else:
            wrong = wanted[row.posting_id] == "pass" if row.posting_id in wanted else None
            records.append(RunRecord(run, row.revision__number, None, None, wrong))
    return records


def trend_charts(candidate: Candidate) -> list[Chart]:
    records = run_records(candidate)
    batches = list(_batches(records, candidate.slug)) if records else []
    return [
        Chart(
            id=trend.id,
            title=trend.title,
            method=trend.method,
            shape="line",
            steps=tuple(step.model_copy(update={"figures": (_figure(trend, batch),)}) for step, batch in batches),
            needs=_needs(trend, max((len(_values(trend, batch)) for _, batch in batches), default=0)),
        )
        for trend in _TRENDS
    ]


def _batches(records: Sequence[RunRecord], slug: str) -> Iterator[tuple[Step, Sequence[RunRecord]]]:
    size = max(SMALLEST_BATCH, math.ceil(len(records) / MOST_STEPS))
    spans_days = _day(records[0]) != _day(records[-1])
    newest_seen = records[0].revision
    for start in range(0, len(records), size):
        batch = records[start : start + size]
        label = f"Runs {start + 1}\N{EN DASH}{start + len(batch)}"
        if spans_days:
            day = _day(batch[0])
            label += f", {day.day} {day:%b}"
        newest = max(newest_seen, *(record.revision for record in batch))
        span = urlencode({"first": batch[0].run.created_at.isoformat(), "last": batch[-1].run.created_at.isoformat()})
        path = f"{reverse('insight-runs', args=[slug])}?{span}"
        yield Step(label=label, revisions=tuple(range(newest_seen + 1, newest + 1)), records=path, figures=()), batch
        newest_seen = newest


def _day(record: RunRecord) -> date:
    return timezone.localdate(record.run.created_at)


def _values(trend: _Trend, batch: Sequence[RunRecord]) -> list[float]:
    return [value for record in batch if (value := trend.value_of(record)) is not None]


def _figure(trend: _Trend, batch: Sequence[RunRecord]) -> Figure:
    values = _values(trend, batch)
    if len(values) < CASES_NEEDED:
        return Figure(name=trend.title, unit=trend.unit, value=None, detail=_needs(trend, len(values)))
    return Figure(name=trend.title, unit=trend.unit, value=fmean(values), detail=f"From {len(values)} {trend.cases}.")


def _needs(trend: _Trend, cases: int) -> str:
    return f"It needs {CASES_NEEDED} {trend.cases} in one batch of runs, and has {cases}."
