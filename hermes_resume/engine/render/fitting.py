"""Choosing the lines and the spacing that fill the page budget without overrunning it."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hermes_resume.engine.render.markup import page_source
from hermes_resume.engine.render.measure import Extent, extent, page_depth, paragraph_height
from hermes_resume.engine.render.paragraphs import bullet, paragraphs
from hermes_resume.engine.render.printing import print_pages
from hermes_resume.engine.render.themes import ROOMIEST
from hermes_resume.engine.values.resume import Line, Mention, Page, Resume

Compose = Callable[[Sequence[Line | Mention]], Resume]

# Points kept free on the last page: at first only for rounding, then about a line more, doubling, after each overrun.
_RESERVES = (1, 14, 28, 56, 112, 224, 448)
# A last page that is emptier than this holds only stray lines.
_STRAY_ROOM = 0.75


@dataclass(frozen=True)
class Fitted:
    resume: Resume
    pdf: bytes
    pages: int
    # The characters that no font could draw.
    missing_glyphs: str = ""
    is_draft: bool = False


class _Plan(NamedTuple):
    resume: Resume
    pages: int


def predict_fit(lines: Sequence[Line | Mention], essential: int, compose: Compose) -> Resume:
    return _plan(lines, essential, compose, _RESERVES[0]).resume


def fit(
    lines: Sequence[Line | Mention],
    essential: int,
    compose: Compose,
    will_be_held: Callable[[Resume], bool] | None = None,
) -> Fitted:
    """`lines` come most valuable first. The first `essential` print even if they overrun, which the gate reports.

    A resume that `will_be_held` is marked as a draft at once, which saves printing it twice.
    """
    laid_out = None
    for reserve in _RESERVES:
        plan = _plan(lines, essential, compose, reserve)
        if plan.resume != laid_out:
            is_draft = bool(will_be_held and will_be_held(plan.resume))
            printed, laid_out = print_pages(page_source(plan.resume, draft=is_draft)), plan.resume
        if printed.pages <= min(plan.pages, plan.resume.page.pages):
            break
    return Fitted(plan.resume, *printed, is_draft)


def draft_pdf(fitted: Fitted) -> bytes:
    """The same pages, each marked as a draft."""
    return fitted.pdf if fitted.is_draft else print_pages(page_source(fitted.resume, draft=True)).pdf


def _plan(lines: Sequence[Line | Mention], essential: int, compose: Compose, reserve: float) -> _Plan:
    least = compose(lines[:essential])
    page = least.page
    plan = _filled(lines, essential, compose, page, reserve)
    if page.drops_stray_page and plan.pages > 1:
        end = extent(paragraphs(plan.resume), page, 0)
        is_stray = end.pages < plan.pages or end.room > _STRAY_ROOM * page_depth(page)
        if is_stray and _within(extent(paragraphs(least), page, 0), plan.pages - 1, reserve):
            return _filled(lines, essential, compose, page.model_copy(update={"pages": plan.pages - 1}), reserve)
    return plan


def _filled(lines: Sequence[Line | Mention], essential: int, compose: Compose, page: Page, reserve: float) -> _Plan:
    def measured(chosen: Sequence[Line | Mention]) -> Extent:
        return extent(paragraphs(compose(chosen)), page, 0)

    def overruns(count: int) -> bool:
        return not _within(measured(lines[:count]), page.pages, reserve)

    count = essential + bisect_left(range(essential + 1, len(lines) + 1), True, key=overruns)
    kept = list(lines[:count])
    end = measured(kept)

    # A shorter line may still fill the last gap, but a role never opens with a line that isn't its best.
    passed_over: set[str] = set()
    for line in lines[count:]:
        if isinstance(line, Mention):
            if _within(longer := measured([*kept, line]), page.pages, reserve):
                kept, end = [*kept, line], longer
            continue
        has_gap = end.pages < page.pages or paragraph_height(bullet(line), page, 0) <= end.room
        may_print = line.role not in passed_over or any(isinstance(o, Line) and o.role == line.role for o in kept)
        if has_gap and may_print and _within(longer := measured([*kept, line]), page.pages, reserve):
            kept, end = [*kept, line], longer
        else:
            passed_over.add(line.role)

    pages = end.pages if end.room >= reserve else end.pages + 1
    return _Plan(_opened_up(compose(kept), min(pages, page.pages), reserve), pages)


def _opened_up(resume: Resume, pages: int, reserve: float) -> Resume:
    """At the roomiest spacing that needs no more pages."""
    content = paragraphs(resume)

    def overruns(spacing: int) -> bool:
        return not _within(extent(content, resume.page, spacing), pages, reserve)

    return resume.model_copy(update={"spacing": bisect_left(range(1, ROOMIEST + 1), True, key=overruns)})


def _within(end: Extent, pages: int, reserve: float) -> bool:
    return end.pages < pages or (end.pages == pages and end.room >= reserve)
