"""The characters of a page, as a reader sees them."""

import ctypes
import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from pypdfium2 import raw

_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi$", re.IGNORECASE)
_ICON_FONT = re.compile(rb"awesome|icons", re.IGNORECASE)
# Private use, short of the block where Word's bullets are.
_PICTOGRAM = re.compile("[\ue000-\uefff\uf100-\uf8ff]")
_ADDRESS = re.compile(r"@|://|\d{3}")
# What PDFium gives for a hyphen at the end of a line.
_LINE_END_HYPHENS = {"\x02", "\ufffe"}


@dataclass
class Glyph:
    """One character, or all that the PDF says a drawing stands for (its ActualText)."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: bytes
    follows_space: bool = False
    # PDFium guesses the spaces that a PDF only leaves room for.
    space_is_guessed: bool = False
    is_icon: bool = False
    is_bold: bool = False


def read_glyphs(text: Any, height: float) -> list[Glyph]:
    glyphs: list[Glyph] = []
    space, is_guessed = "", True
    for index in range(text.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if character.isspace():
            space, is_guessed = " ", is_guessed and raw.FPDFText_IsGenerated(text, index) == 1
            continue
        glyph = _glyph(text, index, "-" if character in _LINE_END_HYPHENS else character, height)
        if glyphs and (glyphs[-1].left, glyphs[-1].y) == (glyph.left, glyph.y):
            glyphs[-1].text += space + glyph.text
            glyphs[-1].right = max(glyphs[-1].right, glyph.right)
        elif character != "\u00ad" or glyph.right - glyph.left > 0.1 * glyph.size:
            glyph.follows_space, glyph.space_is_guessed = bool(space), is_guessed
            glyphs.append(glyph)
        else:
            continue
        space, is_guessed = "", True
    _mark_icons(glyphs)
    _mark_bold(glyphs)
    return glyphs


def _glyph(text: Any, index: int, character: str, height: float) -> Glyph:
    x, y, matrix, font = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    raw.FPDFText_GetMatrix(text, index, matrix)
    raw.FPDFText_GetFontInfo(text, index, font, len(font), None)
    size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.c, matrix.d)
    right = text.get_charbox(index, loose=True)[2]
    return Glyph(character, x.value, right, height - y.value, round(size * 2) / 2 or 1, font.value)


def _mark_bold(glyphs: list[Glyph]) -> None:
    """A medium weight stands out too, unless it is the weight of the text."""
    fonts = Counter(glyph.font for glyph in glyphs)
    is_text_medium = any(b"Medium" in font for font, _ in fonts.most_common(1))
    bold = {font for font in fonts if _BOLD.search(font) or (b"Medium" in font and not is_text_medium)}
    for glyph in glyphs:
        glyph.is_bold = glyph.font in bold


def _mark_icons(glyphs: list[Glyph]) -> None:
    """An icon keeps its text only if that is an address, and not the icon's own name."""
    text_fonts = {glyph.font for glyph in glyphs if glyph.text.isalnum()}
    for glyph in glyphs:
        is_pictogram = glyph.font not in text_fonts and b"Symbol" not in glyph.font and _PICTOGRAM.match(glyph.text)
        if is_pictogram or _ICON_FONT.search(glyph.font):
            glyph.is_icon = True
            glyph.text = glyph.text if _ADDRESS.search(glyph.text) else ""
