"""The typefaces that come with the product, and how wide their letters are."""

import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

from fontTools.ttLib import TTFont

# Our own names, so that another version installed on the machine is never used in their place.
Family = Literal["Resume Serif", "Resume Sans", "Resume Humanist"]

_FILE_PATTERNS: dict[Family, str] = {
    "Resume Serif": "XCharter/XCharter-{}.otf",
    "Resume Sans": "Source Sans 3/SourceSans3-{}.ttf",
    "Resume Humanist": "Lato/Lato-{}.ttf",
}
# It has the wider coverage, so it stands in for any letter that a theme's family lacks.
FALLBACK_FAMILY: Family = "Resume Sans"


class Face(NamedTuple):
    family: Family
    bold: bool = False
    italic: bool = False

    @property
    def path(self) -> Path:
        variant = "Bold" * self.bold + "Italic" * self.italic or "Regular"
        return Path(str(files("rendercv_fonts"))) / _FILE_PATTERNS[self.family].format(variant)


FACES = tuple(
    Face(family, bold, italic) for family in _FILE_PATTERNS for bold in (False, True) for italic in (False, True)
)


def font_files() -> Mapping[str, Path]:
    return {face.path.name: face.path for face in FACES}


@lru_cache(maxsize=20_000)
def width_in_ems(word: str, face: Face) -> float:
    advances = _advances(face)
    return sum(advances[letter] if letter in advances else _guess_advance(letter) for letter in word)


def count_unmeasured(text: str, face: Face) -> int:
    """How many letters another font will draw, at a width that can only be guessed."""
    advances = _advances(face)
    return sum(letter not in advances for letter in text)


@cache
def _advances(face: Face) -> dict[str, float]:
    with TTFont(face.path, lazy=True) as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


def _guess_advance(letter: str) -> float:
    if unicodedata.category(letter) in {"Mn", "Cf"}:
        return 0
    return 1 if unicodedata.east_asian_width(letter) in {"W", "F"} else 0.55
