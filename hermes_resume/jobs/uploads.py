"""Adding the postings of an uploaded file, with a result for each row."""

from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import IO, Literal

from hermes_resume.engine.posting.files.reading import read_upload
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.intake import take
from hermes_resume.jobs.models import JobPosting
from pool.errors import Problem, UserError
from pool.models import Candidate

MAX_UPLOAD_MEGABYTES = 10
MAX_ROWS = 1000


@dataclass(frozen=True)
class RowResult:
    row: int | None
    result: Literal["added", "duplicate", "error"]
    posting: JobPosting | None = None
    error: str = ""


def add_file(candidate: Candidate, file: IO[bytes], name: str, *, today: date) -> list[RowResult]:
    """A bad row stops no other. A file that is past a limit, or can't be read at all, adds nothing."""
    content = file.read(MAX_UPLOAD_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_UPLOAD_MEGABYTES * 2**20:
        raise UserError(f"The file is larger than {MAX_UPLOAD_MEGABYTES} MB. Split it into smaller files.")
    rows = list(islice(read_upload(content, name), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise UserError(f"The file has more than {MAX_ROWS:,} postings. Split it into smaller files.")
    results = [_add_row(candidate, number, items, today) for number, items in rows]
    if len(results) == 1 and results[0].error:
        raise UserError(f"Row {results[0].row}: {results[0].error}" if results[0].row else results[0].error)
    return results


def _add_row(candidate: Candidate, number: int | None, items: list[Posting | Problem], today: date) -> RowResult:
    if isinstance(items[0], Posting):
        taken = take(candidate, items[0], today=today)
        return RowResult(number, "added" if taken.is_new else "duplicate", taken.posting)
    error = " ".join(f"{item.cause} {item.fix}" for item in items if isinstance(item, Problem))
    return RowResult(number, "error", error=error.strip())
