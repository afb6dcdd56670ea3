"""Every reader turns a document into these lines, each with its size, weight and other styling."""

import re
import unicodedata
from dataclasses import dataclass

from pool.errors import UserError
from pool.schema.base import one_line

MAX_CHARACTERS = 100_000
MAX_LINES = 3000
_LONGEST_LINK = 2000
# Word's Symbol and Wingdings bullets arrive as private-use characters.
MARKER = re.compile(
    r"[•●○◦▪■□▫‣⁃∙·➢➤►▶▸❖◆◇♦✓✔→»\uf0a7\uf0b7\uf0d8\uf076\uf0fc]\s*|(?:[-–—*+]|o(?=\s[A-Z])|\d\d?[.)])\s+"
)
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff\ufffe\uffff\ue000-\uf8ff]")
# Resume builders divide a heading with look-alikes of the dash and the bar.
_ODD_DASH = re.compile(r"(?<=\s)[\u2010-\u2012\u2015\u2500\ufe63\uff0d](?=\s)")
_ODD_BAR = re.compile("[\u00a6\u2502\u2503\u2758\uff5c]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


@dataclass
class SourceLine:
    """A paragraph or a row. A tab divides the parts that stand apart on the page."""

    text: str
    size: float = 0
    # The words that open the line in bold.
    bold: str = ""
    bullet: bool = False
    # The level of a heading that the format marks as one.
    level: int = 0
    # The addresses behind its links.
    links: tuple[str, ...] = ()
    # A page number or a running header, which interrupts whatever it stands in.
    furniture: bool = False
    opens_column: bool = False


def tidied(lines: list[SourceLine]) -> list[SourceLine]:
    refuse_long(sum(len(line.text) for line in lines), len(lines))
    for line in lines:
        line.text = line.text.strip()
        if not line.level and (marker := MARKER.match(line.text)):
            line.text, line.bullet = line.text[marker.end() :], True
        line.text = "\t".join(filter(None, map(_clean, line.text.split("\t"))))
        line.bold = _clean(line.bold)
        line.links = tuple(link for link in map(_clean, line.links) if 0 < len(link) <= _LONGEST_LINK)
    return [line for line in lines if any(map(str.isalnum, line.text)) or line.links]


def refuse_long(characters: int, lines: int = 0) -> None:
    if characters > MAX_CHARACTERS or lines > MAX_LINES:
        limit = f"{MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines"
        raise UserError(f"The document has more than {limit}. Save the resume alone, and try again.")


def _clean(text: str) -> str:
    text = _ODD_BAR.sub("|", _ODD_DASH.sub("–", text))
    return one_line(_LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _UNSEEN.sub("", text)))
