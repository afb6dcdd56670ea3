"""A role's period, from `dates:`, from `started:` and `ended:`, or from its heading."""

from pool.errors import UserError
from pool.folder.drafts import RoleDraft
from pool.folder.labels import is_blank, key_of
from pool.folder.markup import plain_text
from pool.folder.problems import FileReport
from pool.periods import parse_period, refuse_month_or_years, runs_backwards
from pool.schema.evidence import Period


def recency(period: Period) -> tuple[bool, int, int]:
    last = period.end or period.start
    return period.ongoing, last.year if last else 0, (last.month or 0) if last else 0


def read_period(draft: RoleDraft, report: FileReport) -> Period:
    started, ended = _dates(draft, "started", report), _dates(draft, "ended", report)
    if not (started or ended):
        return _dates(draft, "dates", report) or _parsed(draft.dates, draft.line, report) or Period()
    started, ended, flag = started or Period(), ended or Period(), draft.first("ongoing")
    is_ongoing = ended.ongoing or started.ongoing or (flag is not None and key_of(flag.text) in {"true", "yes"})
    period = Period(start=started.start, end=ended.end, ongoing=is_ongoing)
    if runs_backwards(period):
        report.error(draft.fields["ended"][0].line, "This ends before it starts.", "Correct one of the two dates.")
    return period


def _dates(draft: RoleDraft, name: str, report: FileReport) -> Period | None:
    given = [
        (block, _parsed(plain_text(block.text), block.line, report, is_one_date=name != "dates"))
        for block in draft.fields.get(name, [])
    ]
    read = [(block, period) for block, period in given if period]
    for block, period in read[1:]:
        if period != read[0][1]:
            cause = f"These dates differ from those on line {read[0][0].line}."
            report.error(block.line, cause, "Keep one, or give each role its own heading.")
    return read[0][1] if read else None


def _parsed(text: str, line: int, report: FileReport, *, is_one_date: bool = False) -> Period | None:
    if is_blank(text):
        return None
    try:
        if not is_one_date:
            refuse_month_or_years(text)
        return parse_period(text)
    except UserError as error:
        report.error(line, "The dates are unclear:", str(error))
        return None
