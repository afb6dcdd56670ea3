"""Each format by its file extension."""

from collections.abc import Callable

from hermes_resume.engine.export.json_resume import json_resume
from hermes_resume.engine.export.printable import Printable, notice_for
from hermes_resume.engine.export.text import markdown, plain_text
from hermes_resume.engine.export.word import word_document
from hermes_resume.engine.render.paragraphs import paragraphs
from hermes_resume.engine.values.report import Report
from pool.errors import UserError
from pool.schema.profile import Profile

MEDIA_TYPES = {
    "pdf": "application/pdf",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "md": "text/markdown; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "json": "application/json",
}
WRITERS: dict[str, Callable[[Printable], bytes]] = {
    "docx": word_document,
    "md": lambda printable: markdown(printable).encode(),
    "txt": lambda printable: plain_text(printable).encode(),
}


def export_resume(report: Report, profile: Profile, extension: str, *, out_of_date: bool = False) -> bytes:
    """Any format but the PDF, which the run made. `profile` is the one that it ran on."""
    if (resume := report.resume) is None:
        raise UserError(f"A {report.status} run has no resume.")
    notice = notice_for(report.status, out_of_date=out_of_date)
    if extension == "json":
        return json_resume(resume, profile, notice=notice).encode()
    content = paragraphs(resume)
    printable = Printable(
        "Resume", resume.header.name, content, resume.page, resume.spacing, report.options.as_of, notice
    )
    return WRITERS[extension](printable)
