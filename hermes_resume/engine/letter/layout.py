"""A letter as the paragraphs that every format prints, under the resume's own header."""

from hermes_resume.engine.export.printable import Printable, notice_for
from hermes_resume.engine.letter.values import Letter
from hermes_resume.engine.render.paragraphs import Paragraph, paragraphs
from hermes_resume.engine.render.spans import prose
from hermes_resume.engine.render.themes import ROOMIEST
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Resume
from pool.errors import UserError

WHAT = "Cover Letter"


def letterhead(report: Report) -> Resume:
    if report.resume is None:
        raise UserError(f"A {report.status} run has no resume, so it has no cover letter.")
    return Resume(page=report.resume.page, header=report.resume.header, sections=(), spacing=ROOMIEST)


def printable_letter(letter: Letter, report: Report, *, out_of_date: bool = False) -> Printable:
    head = letterhead(report)
    body = (" ".join(sentence.text for sentence in paragraph) for paragraph in letter.paragraphs)
    texts = (letter.employer, letter.greeting, *body, letter.closing, head.header.name)
    content = [*paragraphs(head), Paragraph("dateline", prose(letter.date))]
    content += (Paragraph("prose", prose(text)) for text in texts if text)
    notice = notice_for(letter.status, out_of_date=out_of_date)
    return Printable(WHAT, head.header.name, content, head.page, head.spacing, report.options.as_of, notice)
