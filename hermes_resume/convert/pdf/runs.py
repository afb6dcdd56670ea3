"""The words of a PDF, in runs that stand together on one baseline."""

import ctypes
import math
import re
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pypdfium2
from pypdfium2 import raw

from hermes_resume.convert.lines import refuse_long
from hermes_resume.engine.pdfium_lock import PDFIUM_LOCK
from pool.errors import UserError

MAX_PAGES = 20
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi$", re.IGNORECASE)
_ICON_FONT = re.compile(rb"awesome|icons", re.IGNORECASE)
# What PDFium gives for a hyphen at the end of a line.
_LINE_END_HYPHENS = {"\x02", "\ufffe"}
_WIDEST_SPACE = 1.3
_MOST_SHAPES = 3000


@dataclass
class Run:
    text: str
    left: float
    right: float
    # The baseline, measured down from the top of the page.
    y: float
    size: float
    page: int
    bold: str = ""
    links: tuple[str, ...] = ()


def read_runs(content: bytes) -> tuple[list[list[Run]], bool]:
    """The runs of each page, and whether the program that set them breaks words at the ends of lines."""
    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(content)) as document:
            if len(document) > MAX_PAGES:
                raise UserError(
                    f"The PDF has {len(document)} pages, and the limit is {MAX_PAGES}. Save the resume alone."
                )
            pages: list[list[Run]] = []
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


def _page(document: Any, number: int, characters_before: int) -> list[Run]:
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        refuse_long(characters_before + text.count_chars())
        runs = _runs(text, number, page.get_height())
        refuse_long(0, len(runs))
        for run in runs:
            run.links = _links(document, page, run)
        return runs + _drawn_bullets(page, runs)


def _runs(text: Any, page: int, height: float) -> list[Run]:
    runs: list[Run] = []
    space = ""
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if character.isspace():
            space = " "
            continue
        glyph = _glyph(text, index, "-" if character in _LINE_END_HYPHENS else character, page, height)
        if runs and _adjoins(runs[-1], glyph):
            run = runs[-1]
            addition = space + glyph.text
            run.bold += addition if glyph.bold and run.bold == run.text else ""
            run.text, run.right, run.size = run.text + addition, glyph.right, max(run.size, glyph.size)
        else:
            runs.append(glyph)
        space = ""
    for run in runs:
        # Characters beyond the first plane arrive as two halves.
        run.text = run.text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return [run for run in runs if run.text.strip()]


def _glyph(text: Any, index: int, character: str, page: int, height: float) -> Run:
    x, y, matrix, font = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
    size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
    right = text.get_charbox(index, loose=True)[2]
    character = "\t" if _ICON_FONT.search(font.value) else character
    bold = character if _BOLD.search(font.value) else ""
    return Run(character, x.value, right, height - y.value, round(size * 2) / 2 or 1, page, bold)


def _adjoins(run: Run, glyph: Run) -> bool:
    size = max(run.size, glyph.size)
    is_marker = len(run.text) == 1 and (not run.text.isalnum() or (run.text == "o" and glyph.text.isupper()))
    if is_marker and glyph.left - run.right > 0.15 * size:
        return False
    is_near = glyph.left >= run.left - size and -2 * size < glyph.left - run.right < _WIDEST_SPACE * size
    return is_near and abs(glyph.y - run.y) < 0.55 * size


def _links(document: Any, page: Any, run: Run) -> tuple[str, ...]:
    links = []
    y, buffer = page.get_height() - run.y + run.size / 3, ctypes.create_string_buffer(2000)
    for step in range(min(len(run.text), 200) // 3 + 1):
        x = run.left + (run.right - run.left) * (3 * step + 0.5) / min(len(run.text), 200)
        action = (link := raw.FPDFLink_GetLinkAtPoint(page, x, y)) and raw.FPDFLink_GetAction(link)
        if action and 1 < raw.FPDFAction_GetURIPath(document, action, buffer, len(buffer)) <= len(buffer):
            links.append(buffer.value.decode(errors="replace"))
    return tuple(dict.fromkeys(links))


def _drawn_bullets(page: Any, runs: list[Run]) -> list[Run]:
    """Browsers draw a list's discs as shapes, not as characters."""
    bullets = {}
    for shape in islice(page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES):
        left, bottom, right, top = shape.get_bounds()
        if not (1.5 < right - left < 6.5 and abs(right - left - (top - bottom)) < 1):
            continue
        y = page.get_height() - bottom
        for run in runs:
            if 0 < run.left - right < 2 * run.size and -1 < run.y - y < run.size / 2:
                bullets[run.left, run.y] = Run("•", left, right, run.y, run.size, run.page)
    return list(bullets.values())
