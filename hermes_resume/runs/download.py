from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from hermes_resume.runs.models import ResumePdf, Run

_NAME_PART_LENGTH = 30


def pdf_response(pdf: ResumePdf, *, as_attachment: bool = True) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment, _file_name(pdf.run)),
        "X-Resume-Status": pdf.run.status,
        "Cache-Control": "private, no-store",
    }
    return HttpResponse(bytes(pdf.content), content_type="application/pdf", headers=headers)


def _file_name(run: Run) -> str:
    """A draft says so in its name too, which is all that a file picker shows."""
    labels = (run.revision.inputs.profile.name, run.posting.company_name)
    parts = [slugify(label, allow_unicode=True)[:_NAME_PART_LENGTH].strip("-") for label in labels]
    warning = "HELD-do-not-send" if run.status == Run.Status.HELD else ""
    return "-".join(part for part in (warning, *parts, "resume.pdf") if part)
