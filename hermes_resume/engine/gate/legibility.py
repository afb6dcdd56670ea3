"""Checks that a person and a parser can both read the PDF."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2
from fontTools import unicodedata as scripts

from hermes_resume.engine.pdfium_lock import PDFIUM_LOCK
from hermes_resume.engine.render.fitting import Fitted
from hermes_resume.engine.render.paragraphs import Paragraph, paragraphs
from hermes_resume.engine.render.spans import is_right_to_left
from hermes_resume.engine.values.report import GateResult, gate_result

# PDFium marks a hyphen that ends a line with U+FFFE, and fonts draw the other two with the plain hyphen's glyph.
_HYPHENS = re.compile("[\ufffe\N{HYPHEN}\N{NON-BREAKING HYPHEN}]")
_CJK_SCRIPTS = {"Hani", "Hira", "Kana", "Hang", "Bopo"}
_FIRST_EMOJI = "\U0001f000"


def page_count(fitted: Fitted) -> GateResult:
    budget = fitted.resume.page.pages
    detail = f"Pages: {fitted.pages}. The budget is {budget}."
    if fitted.pages > budget:
        detail += " Even one bullet a job overruns it: allow more pages, use the compact theme, or remove old jobs."
    return GateResult(check="page_count", passed=fitted.pages <= budget, detail=detail)


def read_back(fitted: Fitted, content: Sequence[Paragraph] = ()) -> GateResult:
    """`content` is what the PDF prints, where that isn't the resume."""
    faults = _unreadable(fitted, content or paragraphs(fitted.resume))
    return gate_result("read_back", faults, otherwise="The PDF's text reads back whole and in order.")


def _unreadable(fitted: Fitted, content: Sequence[Paragraph]) -> Iterator[str]:
    with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(fitted.pdf)) as document:
        extracted = _comparable("".join(page.get_textpage().get_text_range() for page in document))
    position = 0
    for paragraph in content:
        expected = _comparable(paragraph.text)
        if not expected.isascii() and any(map(_is_reordered, expected)):
            found = set(filter(str.isalnum, expected)) <= set(extracted[position:])
        elif found := (start := extracted.find(expected, position)) >= 0:
            position = start + len(expected)
        if not found:
            yield f"“{paragraph.text}” doesn't read back from the PDF in its place."


def _comparable(text: str) -> str:
    """Without what a page can't show: where lines broke, a divider there, joiners, and a section title's capitals."""
    folded = _HYPHENS.sub("-", unicodedata.normalize("NFKC", "".join(text.replace("|", "").split()))).casefold()
    unseen = [ord(c) for c in set(folded) if unicodedata.category(c) == "Cf" or "\ufe00" <= c <= "\ufe0f"]
    return folded.translate(dict.fromkeys(unseen)) if unseen else folded


def _is_reordered(letter: str) -> bool:
    """A PDF holds glyphs in the order drawn, which for these letters is not the order typed."""
    return not letter.isascii() and (is_right_to_left(letter) or unicodedata.category(letter) in {"Mn", "Mc"})


def glyphs(fitted: Fitted) -> GateResult:
    by_font: dict[str, str] = {}
    for letter in fitted.missing_glyphs:
        font = _font_for(letter)
        by_font[font] = by_font.get(font, "") + letter
    faults = (
        f"No installed font can draw “{letters}”. Install {font}, then restart." for font, letters in by_font.items()
    )
    return gate_result("glyphs", faults, otherwise="Every character has a glyph.")


def _font_for(letter: str) -> str:
    script = scripts.script(letter)
    if script in _CJK_SCRIPTS or (letter < _FIRST_EMOJI and scripts.block(letter).startswith(("CJK", "Halfwidth"))):
        return "Noto Sans CJK (fonts-noto-cjk on Debian)"
    if script == "Zzzz":
        return "the font that it was typed in, or remove it from the text"
    if script in {"Zyyy", "Zinh"}:
        is_emoji = letter >= _FIRST_EMOJI or unicodedata.east_asian_width(letter) == "W"
        return (
            "Noto Color Emoji (fonts-noto-color-emoji on Debian)"
            if is_emoji
            else "Noto Sans Symbols (fonts-noto-core on Debian)"
        )
    name = "" if script in {"Latn", "Grek", "Cyrl"} else f" {scripts.script_name(script)}"
    return f"Noto Sans{name} (fonts-noto-core on Debian)"
