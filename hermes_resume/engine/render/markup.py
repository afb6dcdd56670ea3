"""One fragment of HTML and one set of styles, for both the PDF and the browser."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import jinja2

from hermes_resume.engine.render import themes
from hermes_resume.engine.render.fonts import FACES, FALLBACK_FAMILY
from hermes_resume.engine.render.paragraphs import DIVIDER, Paragraph, paragraphs
from hermes_resume.engine.render.printing import PageSource
from hermes_resume.engine.render.spans import Look, Span
from hermes_resume.engine.render.wrapping import wrap
from hermes_resume.engine.values.resume import Resume
from hermes_resume.paths import TEMPLATES_DIR
from pool.schema.policy import Theme

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES_DIR / "resumes"),
    autoescape=jinja2.select_autoescape(),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(themes=themes, faces=FACES, fallback_family=FALLBACK_FAMILY)


class _Block(NamedTuple):
    paragraph: Paragraph
    runs: list[Span]
    look: Look
    flows: bool


def resume_html(
    resume: Resume, href: Callable[[str, str], str] | None = None, marks: Mapping[tuple[str, str], str] | None = None
) -> str:
    """With `href(kind, id)`, each part that a reviewer can point at is a link, and the resume's own links are text.

    `marks` gives some of those parts, by kind and id, a word that says how they stand.
    """
    return paragraphs_html(paragraphs(resume), resume, href, marks)


def paragraphs_html(
    content: Sequence[Paragraph],
    resume: Resume,
    href: Callable[[str, str], str] | None = None,
    marks: Mapping[tuple[str, str], str] | None = None,
) -> str:
    """Any paragraphs, on the paper and in the theme of `resume`."""
    blocks = (_block(paragraph, resume, for_review=href is not None) for paragraph in content)
    groups = [(name, list(group)) for name, group in groupby(blocks, _container)]
    return _TEMPLATES.get_template("resume.html").render(resume=resume, groups=groups, href=href, marks=marks or {})


def _block(paragraph: Paragraph, resume: Resume, *, for_review: bool) -> _Block:
    wrapped = wrap(paragraph, resume.page, resume.spacing)
    # On paper the end of a line divides well enough. A phone breaks the lines elsewhere, so the screen keeps them all.
    dangling = None if for_review else f"{DIVIDER.text[:-1]}\n"
    kept = (span._replace(text="\n") if span.text == dangling else span for span in wrapped.spans)
    # WeasyPrint's time goes by the number of boxes, so neighbours that look alike become one run.
    alike = groupby(kept, lambda s: (s.look, "", s.pick) if for_review else (s.look, s.url, None))
    runs = [Span("".join(s.text for s in spans), look, url=url, pick=pick) for (look, url, pick), spans in alike]
    look = themes.styles(resume.page.theme, resume.spacing)[paragraph.kind].look
    return _Block(paragraph, runs, look, wrapped.flows)


def _container(block: _Block) -> str:
    paragraph = block.paragraph
    if paragraph.pick and paragraph.pick.kind == "header":
        return "header"
    return "list" if paragraph.kind == "bullet" else ""


def print_document(resume: Resume, fragment: str, *, draft: bool = False, what: str = "Resume") -> str:
    template = _TEMPLATES.get_template("document.html")
    return template.render(name=resume.header.name, what=what, fragment=fragment, draft=draft)


def page_source(resume: Resume, *, draft: bool = False, what: str = "Resume", markup: str = "") -> PageSource:
    """With `markup` from `paragraphs_html`, that prints in place of the resume."""
    stylesheets = [print_stylesheet(resume.page.theme, resume.page.paper, resume.spacing)]
    if draft:
        stylesheets.append(_TEMPLATES.get_template("draft.css").render())
    document = print_document(resume, "", draft=draft, what=what)
    return PageSource(document, markup or resume_html(resume), tuple(stylesheets))


@cache
def print_stylesheet(theme: Theme, paper: str, spacing: int) -> str:
    return _TEMPLATES.get_template("print.css").render(theme=theme, paper=paper, spacing=spacing)


def font_faces(font_url: Callable[[str], str]) -> str:
    return _TEMPLATES.get_template("fonts.css").render(font_url=font_url)


def browser_stylesheet(font_url: Callable[[str], str]) -> str:
    """Every theme. `font_url` gives the address at which a key of `font_files()` is served."""
    return _TEMPLATES.get_template("browser.css").render(font_url=font_url)
