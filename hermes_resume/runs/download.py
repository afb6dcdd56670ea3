"""A run's files as HTTP responses."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header

from hermes_resume.engine.export.formats import MEDIA_TYPES, WRITERS, export_resume
from hermes_resume.engine.export.names import file_name
from hermes_resume.engine.export.stamp import stamped_out_of_date
from hermes_resume.engine.letter.layout import WHAT, printable_letter
from hermes_resume.engine.values.report import Report
from hermes_resume.runs.models import CompleteResume, CoverLetter, ResumePdf, Run
from hermes_resume.runs.out_of_date import why_letter_is_out_of_date, why_out_of_date

RESUME_FORMATS = ("docx", "md", "txt", "json")
LETTER_FORMATS = ("pdf", "docx", "txt")
_OUT_OF_DATE = "out_of_date"


def report_with_resume(run: Run) -> Report:
    if run.report is None or run.report.resume is None:
        raise Http404
    return run.report


def pdf_response(pdf: ResumePdf) -> HttpResponse:
    status = _OUT_OF_DATE if why_out_of_date(pdf.run) else pdf.run.status
    return _attachment(_marked(bytes(pdf.content), status), pdf.run, "Resume", "pdf", status)


def resume_response(run: Run, extension: str) -> HttpResponse:
    report, status = report_with_resume(run), _OUT_OF_DATE if why_out_of_date(run) else run.status
    content = export_resume(report, run.revision.inputs.profile, extension, out_of_date=status == _OUT_OF_DATE)
    return _attachment(content, run, "Resume", extension, status)


def letter_response(stored: CoverLetter, extension: str) -> HttpResponse:
    status = _OUT_OF_DATE if why_letter_is_out_of_date(stored) else stored.value.status
    printable = printable_letter(stored.value, report_with_resume(stored.run), out_of_date=status == _OUT_OF_DATE)
    content = _marked(bytes(stored.pdf), status) if extension == "pdf" else WRITERS[extension](printable)
    return _attachment(content, stored.run, WHAT, extension, status)


def complete_response(stored: CompleteResume) -> HttpResponse:
    name = file_name(stored.revision.inputs.profile.name, "Resume", "", "pdf", draft=bool(stored.faults))
    return HttpResponse(bytes(stored.pdf), content_type=MEDIA_TYPES["pdf"], headers=download_headers(name))


def download_headers(name: str) -> dict[str, str | None]:
    return {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "private, no-store"}


def _marked(pdf: bytes, status: str) -> bytes:
    return stamped_out_of_date(pdf) if status == _OUT_OF_DATE else pdf


def _attachment(content: bytes, run: Run, what: str, extension: str, status: str) -> HttpResponse:
    person = run.revision.inputs.profile.name
    draft, out_of_date = status == Run.Status.HELD, status == _OUT_OF_DATE
    name = file_name(person, what, run.posting.company_name, extension, draft=draft, out_of_date=out_of_date)
    headers = {**download_headers(name), "X-Resume-Status": status}
    return HttpResponse(content, content_type=MEDIA_TYPES[extension], headers=headers)
