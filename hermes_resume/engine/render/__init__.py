"""From a resume's content to a page. Only `fit`, `draft_pdf` and `renderer_problem` load WeasyPrint."""

from hermes_resume.engine.render.fitting import Fitted, draft_pdf, fit, predict_fit
from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.markup import browser_stylesheet, resume_html
from hermes_resume.engine.render.pango import renderer_problem

__all__ = [
    "Fitted",
    "browser_stylesheet",
    "draft_pdf",
    "fit",
    "font_files",
    "predict_fit",
    "renderer_problem",
    "resume_html",
]
