"""What every format is written from: the same paragraphs that the PDF prints."""

import re
from datetime import date
from typing import NamedTuple

from hermes_resume.engine.render.paragraphs import Paragraph
from hermes_resume.engine.render.themes import DRAFT_NOTICE, OUT_OF_DATE_NOTICE
from hermes_resume.engine.values.resume import Page

_LINE_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Printable(NamedTuple):
    # "Resume" or "Cover Letter".
    what: str
    author: str
    paragraphs: list[Paragraph]
    page: Page
    spacing: int
    made_on: date
    # Why it mustn't be sent, to print above all else. Empty if it may be.
    notice: str


def notice_for(status: str, *, out_of_date: bool) -> str:
    if out_of_date:
        return OUT_OF_DATE_NOTICE
    return "" if status == "ready" else DRAFT_NOTICE


def safe_line(text: str) -> str:
    """On one line, and without the characters that XML forbids or a terminal obeys."""
    return _UNPRINTABLE.sub("", _LINE_BREAKS.sub(" ", text))
