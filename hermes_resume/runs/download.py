"""A run's files as HTTP responses."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from hermes_resume.engine.export.formats import MEDIA_TYPES, WRITERS, export_resume
from hermes_resume.engine.export.names import file_name
from hermes_resume.engine.letter.layout import WHAT, letter_sheet
from hermes_resume.engine.values.report import Report
from hermes_resume.runs.models import CoverLetter, ResumePdf, Run

RESUME_FORMATS = ("docx", "md", "txt", "json")
LETTER_FORMATS = ("pdf", "docx", "txt")


def report_with_resume(run: Run) -> Report:
    if run.report is None or run.report.resume is None:
        raise Http404
    return run.report


def pdf_response(pdf: ResumePdf) -> HttpResponse:
    return _attachment(bytes(pdf.content), pdf.run, "Resume", "pdf", pdf.run.status)


def resume_response(run: Run, extension: str) -> HttpResponse:
    content = export_resume(report_with_resume(run), run.revision.inputs.profile, extension)
    return _attachment(content, run, "Resume", extension, run.status)


def letter_response(stored: CoverLetter, extension: str) -> HttpResponse:
    sheet = letter_sheet(stored.value, report_with_resume(stored.run))
    content = bytes(stored.pdf) if extension == "pdf" else WRITERS[extension](sheet)
    return _attachment(content, stored.run, WHAT, extension, stored.value.status)


def download_headers(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}


def _attachment(content: bytes, run: Run, what: str, extension: str, status: str) -> HttpResponse:
    person = run.revision.inputs.profile.name
    name = file_name(person, what, run.posting.company_name, extension, draft=status != Run.Status.READY)
    headers = {**download_headers(name), "X-Resume-Status": status}
    return HttpResponse(content, content_type=MEDIA_TYPES[extension], headers=headers)
