"""One fragment of HTML and one set of styles, for both the PDF and the browser."""

from collections.abc import Callable
from itertools import groupby

import jinja2

from hermes_resume.engine.render import themes
from hermes_resume.engine.render.fonts import FACES, FALLBACK_FAMILY
from hermes_resume.engine.render.paragraphs import Paragraph, paragraphs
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


def resume_html(resume: Resume, href: Callable[[str, str], str] | None = None) -> str:
    """With `href(kind, id)`, each part that a reviewer can point at is a link, and the resume's own links are text."""
    groups = [(name, list(group)) for name, group in groupby(paragraphs(resume), _container)]
    return _TEMPLATES.get_template("resume.html").render(resume=resume, groups=groups, href=href)


def _container(paragraph: Paragraph) -> str:
    if paragraph.pick and paragraph.pick.kind == "header":
        return "header"
    return "list" if paragraph.kind == "bullet" else ""


def print_document(resume: Resume) -> str:
    return _TEMPLATES.get_template("document.html").render(name=resume.header.name, fragment=resume_html(resume))


def print_stylesheet(theme: Theme, paper: str, spacing: int) -> str:
    return _TEMPLATES.get_template("print.css").render(theme=theme, paper=paper, spacing=spacing)


def font_faces(font_url: Callable[[str], str]) -> str:
    return _TEMPLATES.get_template("fonts.css").render(font_url=font_url)


def browser_stylesheet(font_url: Callable[[str], str]) -> str:
    """Every theme. `font_url` gives the address at which a key of `font_files()` is served."""
    return _TEMPLATES.get_template("browser.css").render(font_url=font_url)
