"""The tracker as CSV: UTF-8 with a byte order mark, which is how Excel knows the encoding."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from django.db.models import Prefetch, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone

from hermes_resume.engine.export.names import file_name
from hermes_resume.engine.export.printable import safe_line
from hermes_resume.jobs.models import JobPosting, Review, Shelf, Stage, Step
from hermes_resume.runs.download import download_headers
from hermes_resume.runs.out_of_date import out_of_date_among
from pool.models import Candidate

_COLUMNS = (
    *("Company", "Title", "Location", "Link", "Source", "Added", "Status", "Fit", "Reason", "Review", "Stage"),
    *Stage.labels,
    *("Notes", "Job id", "Archived"),
)
_ROWS_AT_ONCE = 200
# Excel cuts a cell at 32,767 characters, and reads the rest as a new row.
_LONGEST_CELL = 32_000
# Where the list separator is a semicolon, Excel starts a new cell after one, even inside quotes.
_FORMULA_START = re.compile(r"(?:^|(?<=;))(?=[\s\"]*[-=+@－＝＋＠])")


def tracker_response(candidate: Candidate, jobs: QuerySet[JobPosting]) -> StreamingHttpResponse:
    name = file_name(candidate.slug, "jobs", timezone.localdate().isoformat(), "csv", draft=False)
    return StreamingHttpResponse(_lines(jobs), content_type="text/csv; charset=utf-8", headers=download_headers(name))


def _lines(jobs: QuerySet[JobPosting]) -> Iterator[str]:
    yield "\ufeff" + _line(_COLUMNS)
    steps = Prefetch("steps", Step.objects.order_by("on", "created_at"))
    rows = jobs.defer(None).prefetch_related(steps).iterator(_ROWS_AT_ONCE)
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        out_of_date = out_of_date_among(batch)
        yield from (_line(_row(job, out_of_date=job.latest_run_id in out_of_date)) for job in batch)


def _row(job: JobPosting, *, out_of_date: bool) -> tuple[str, ...]:
    posting, run, steps = job.value, job.latest_run, job.steps.all()
    first_days = {step.stage: step.on.isoformat() for step in reversed(steps)}
    return (
        job.company_name,
        job.title,
        job.location,
        posting.source_url,
        posting.source,
        timezone.localdate(job.created_at).isoformat(),
        "Out of date" if out_of_date else job.status.capitalize(),
        str(run.score) if run and run.score is not None else "",
        run.reason if run else "",
        _review(job, out_of_date=out_of_date),
        job.get_stage_display(),
        *(first_days.get(stage, "") for stage in Stage.values),
        " | ".join(f"{step.get_stage_display()} {step.on}: {step.note}" for step in steps if step.note),
        str(job.id),
        "Yes" if job.shelf == Shelf.ARCHIVED else "",
    )


def _review(job: JobPosting, *, out_of_date: bool) -> str:
    if job.replaced_by_id and job.review == Review.WAITING:
        return "Old text"
    if (job.review == Review.FIT_TO_SEND and out_of_date) or (job.review == Review.WAITING and job.stage):
        return ""
    return job.get_review_display()


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(_FORMULA_START.sub("'", safe_line(cell))[:_LONGEST_CELL] for cell in cells)
    return line.getvalue()
