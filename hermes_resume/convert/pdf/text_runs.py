"""The words of a PDF, in runs that stand together on one baseline."""

import ctypes
import re
from contextlib import closing
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median
from typing import Any

import pypdfium2
from pypdfium2 import raw

from hermes_resume.convert.lines import refuse_long
from hermes_resume.convert.pdf.glyphs import Glyph, read_glyphs
from hermes_resume.engine.pdfium_lock import PDFIUM_LOCK
from pool.errors import UserError

MAX_PAGES = 20
# In points.
ALIGNED = 3
# In characters.
LONG_RUN = 45
# As shares of the type's size.
_NARROWEST_SPACE, _WIDEST_SPACE = 0.12, 1.3
# Some fonts give their hyphen as a soft one, and some as two or three kinds at once.
_ODD_HYPHEN = re.compile("[-‐]?\u00ad[-‐]?|-‐")
# PDFium takes the second stroke of a tight "//" for the first, drawn twice.
_LOST_SLASH = re.compile(r"\b(https?:/) ?(?=\w)")
_MOST_SHAPES = 3000


@dataclass
class TextRun:
    text: str
    left: float
    right: float
    # The baseline, measured down from the top of the page.
    y: float
    size: float
    page: int
    bold: str = ""
    links: tuple[str, ...] = ()


def read_runs(content: bytes) -> tuple[list[list[TextRun]], bool]:
    """The runs of each page as drawn, and whether the program that set them breaks words at the ends of lines."""
    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise UserError(
                    f"The PDF has {len(document)} pages, and the limit is {MAX_PAGES}. Save the resume alone."
                )
            pages: list[list[TextRun]] = []
            for number in range(len(document)):
                pages.append(_page(document, number, sum(len(run.text) for page in pages for run in page)))
            maker = document.get_metadata_value("Creator") + document.get_metadata_value("Producer")
    except pypdfium2.PdfiumError as error:
        if error.err_code in {raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY}:
            raise UserError("The PDF is locked with a password. Save a copy without one, and try again.") from error
        raise UserError("The file is damaged, or isn't a PDF. Save it again from the program that made it.") from error
    if not any(character.isalpha() for page in pages for run in page for character in run.text):
        raise UserError("The PDF has no text: it looks like a scan or a picture. Use the original, or run OCR on it.")
    return pages, bool(re.search("TeX|Typst|RenderCV", maker))


def rows(runs: list[TextRun]) -> list[list[TextRun]]:
    found: list[list[TextRun]] = []
    for run in sorted(runs, key=lambda run: (run.page, run.y)):
        first = found[-1][0] if found else None
        if first and first.page == run.page and run.y - first.y < 0.5 * min(max(run.size, first.size), 12):
            found[-1].append(run)
        else:
            found.append([run])
    return [sorted(row, key=lambda run: run.left) for row in found]


def _page(document: Any, number: int, characters_before: int) -> list[TextRun]:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        refuse_long(characters_before + text.count_chars())
        runs = _runs(text, number, page.get_height())
        refuse_long(0, len(runs))
        for run in runs:
            run.links = _links(document, page, run)
        bullets = _drawn_bullets(page, runs)
        return [each for run in runs for each in (bullets.pop((run.left, run.y), None), run) if each]


def _runs(text: Any, page: int, height: float) -> list[TextRun]:
    groups: list[list[Glyph]] = []
    for glyph in read_glyphs(text, height):
        if groups and _adjoins(groups[-1], glyph):
            groups[-1].append(glyph)
        else:
            groups.append([glyph])
    return [run for group in groups if (run := _run(group, page)).text.strip()]


def _run(glyphs: list[Glyph], page: int) -> TextRun:
    texts = [space + glyph.text for space, glyph in zip(_spaces(glyphs), glyphs, strict=True)]
    bold = next((at for at, glyph in enumerate(glyphs) if not glyph.is_bold), len(glyphs))
    first, size = glyphs[0], max(glyph.size for glyph in glyphs)
    return TextRun(_mended(texts), first.left, glyphs[-1].right, first.y, size, page, _mended(texts[:bold]))


def _mended(texts: list[str]) -> str:
    # Characters beyond the first plane arrive as two halves.
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return _LOST_SLASH.sub(r"\1/", _ODD_HYPHEN.sub("-", text))


def _spaces(glyphs: list[Glyph]) -> list[str]:
    """What stands before each glyph. A word gap is one that is wider than the run's gaps between letters."""
    gaps = [(after.left - before.right) / after.size for before, after in pairwise(glyphs)]
    usual = max(median(gaps), 0) if len(gaps) > 3 else 0
    spaces = [""]
    for at, (before, glyph) in enumerate(pairwise(glyphs)):
        is_wide = gaps[at] - max(usual, min(gaps[max(at - 1, 0) : at + 2])) > _NARROWEST_SPACE
        is_letters = before.text.isalpha() and glyph.text.isalpha()
        if not glyph.space_is_guessed or (glyph.follows_space and not (is_letters and usual > _NARROWEST_SPACE / 2)):
            spaces.append(" ")
        else:
            is_whole = len(before.text) < 4
            spaces.append(" " if is_wide and is_whole and (is_letters or before.text in ",;") else "")
    return spaces


def _adjoins(run: list[Glyph], glyph: Glyph) -> bool:
    first, last = run[0], run[-1]
    if glyph.is_icon or last.is_icon:
        return False
    size, gap = max(first.size, last.size, glyph.size), glyph.left - last.right
    is_sign = len(first.text) == 1 and (not first.text.isalnum() or (first.text == "o" and glyph.text.isupper()))
    if len(run) == 1 and is_sign and gap > 0.15 * size:
        return False
    is_unlike = abs(glyph.size - last.size) >= 2 or (glyph.is_bold and not first.is_bold and len(run) < LONG_RUN / 2)
    if is_unlike and gap > 0.8 * size:
        return False
    is_near = glyph.left >= first.left - size and -2 * size < gap < _WIDEST_SPACE * size
    return is_near and abs(glyph.y - first.y) < 0.55 * size


def _links(document: Any, page: Any, run: TextRun) -> tuple[str, ...]:
    links = []
    y, buffer = page.get_height() - run.y + run.size / 3, ctypes.create_string_buffer(2000)
    for step in range(min(len(run.text), 200) // 3 + 1):
        x = run.left + (run.right - run.left) * (3 * step + 0.5) / min(len(run.text), 200)
        action = (link := raw.FPDFLink_GetLinkAtPoint(page, x, y)) and raw.FPDFLink_GetAction(link)
        if action and 1 < raw.FPDFAction_GetURIPath(document, action, buffer, len(buffer)) <= len(buffer):
            links.append(buffer.value.decode(errors="replace"))
    return tuple(dict.fromkeys(links))


def _drawn_bullets(page: Any, runs: list[TextRun]) -> dict[tuple[float, float], TextRun]:
    """Browsers draw a list's discs as shapes, not as characters."""
    bullets = {}
    for shape in islice(page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if not (1.5 < right - left < 6.5 and abs(right - left - (top - bottom)) < 1):
            continue
        y = page.get_height() - bottom
        for run in runs:
            # A larger disc is an ornament, such as a stop on a timeline.
            is_small = right - left < run.size / 2
            if is_small and 0 < run.left - right < 2 * run.size and -1 < run.y - y < run.size / 2:
                bullets[run.left, run.y] = TextRun("•", left, right, run.y, run.size, run.page)
    return bullets
