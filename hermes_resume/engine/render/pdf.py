"""WeasyPrint, kept warm. Its font configuration is not thread-safe: render in one thread of a process."""

import re
from functools import cache
from xml.etree import ElementTree

from weasyprint import CSS, HTML, Document, URLFetcher

from hermes_resume.engine.render.font_setup import font_configuration
from hermes_resume.engine.render.markup import draft_stylesheet, print_document, print_stylesheet, resume_html
from hermes_resume.engine.values.resume import Resume
from pool.schema.policy import Theme

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A page may open no file and no address.
_FETCHER = URLFetcher(allowed_protocols=())


class _BareHTML(HTML):  # type: ignore[misc]
    """Our stylesheet says all that the page needs, and matching the default one takes a tenth of the time."""

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return []


def lay_out(resume: Resume, *, draft: bool = False, what: str = "Resume", markup: str = "") -> Document:
    """With `markup` from `paragraphs_html`, that prints in place of the resume."""
    stylesheets = [_stylesheet(resume.page.theme, resume.page.paper, resume.spacing)]
    if draft:
        stylesheets.append(CSS(string=draft_stylesheet(), url_fetcher=_FETCHER))
    html = _BareHTML(string=print_document(resume, "", draft=draft, what=what), url_fetcher=_FETCHER)
    # Our own markup is well-formed XML, which parses many times faster than HTML does.
    fragment = ElementTree.fromstring(_NOT_XML.sub("", markup or resume_html(resume)))
    html.etree_element.find("body").append(fragment)
    return html.render(font_configuration(), stylesheets=stylesheets, pdf_tags=True)


def write(document: Document) -> tuple[bytes, str]:
    """The PDF, and the characters in it that no font could draw."""
    content = document.write_pdf(pdf_tags=True)
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    return content, "".join(sorted(missing))


@cache
def _stylesheet(theme: Theme, paper: str, spacing: int) -> CSS:
    return CSS(string=print_stylesheet(theme, paper, spacing), url_fetcher=_FETCHER)
