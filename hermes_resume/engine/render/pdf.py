"""WeasyPrint, kept warm. Its font configuration is not thread-safe: render in one thread of a process."""

import re
from functools import cache
from typing import Any
from xml.etree import ElementTree

from weasyprint import CSS, HTML, Document
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.markup import (
    draft_stylesheet,
    font_faces,
    print_document,
    print_stylesheet,
    resume_html,
)
from hermes_resume.engine.values.resume import Resume
from pool.schema.policy import Theme

_FONT_SCHEME = "font:"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class OwnFontsOnly(URLFetcher):  # type: ignore[misc]
    def fetch(self, url: str, headers: Any = None) -> URLFetcherResponse:
        path = font_files().get(url.removeprefix(_FONT_SCHEME))
        if path is None:
            raise ValueError(f"A resume can't load {url}.")
        return URLFetcherResponse(url, path.read_bytes())


class _BareHTML(HTML):  # type: ignore[misc]
    """Our stylesheet says all that the page needs, and matching the default one takes a tenth of the time."""

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return []


_FETCHER = OwnFontsOnly()


def lay_out(resume: Resume, *, draft: bool = False, what: str = "Resume", markup: str = "") -> Document:
    """With `markup` from `paragraphs_html`, that prints in place of the resume."""
    stylesheets = [_stylesheet(resume.page.theme, resume.page.paper, resume.spacing)]
    if draft:
        stylesheets.append(CSS(string=draft_stylesheet(), url_fetcher=_FETCHER))
    html = _BareHTML(string=print_document(resume, "", draft=draft, what=what), url_fetcher=_FETCHER)
    # Our own markup is well-formed XML, which parses many times faster than HTML does.
    fragment = ElementTree.fromstring(_NOT_XML.sub("", markup or resume_html(resume)))
    html.etree_element.find("body").append(fragment)
    return html.render(_fonts(), stylesheets=stylesheets, pdf_tags=True)


def write(document: Document) -> tuple[bytes, str]:
    """The PDF, and the characters in it that no font could draw."""
    content = document.write_pdf(pdf_tags=True)
    missing = {chr(code) for font in document.fonts.values() for code in font.missing}
    return content, "".join(sorted(missing))


@cache
def _fonts() -> FontConfiguration:
    fonts = FontConfiguration()
    # Reading @font-face rules registers them with the configuration.
    CSS(string=font_faces(lambda name: _FONT_SCHEME + name), font_config=fonts, url_fetcher=_FETCHER)
    return fonts


@cache
def _stylesheet(theme: Theme, paper: str, spacing: int) -> CSS:
    return CSS(string=print_stylesheet(theme, paper, spacing), url_fetcher=_FETCHER)
