"""Lines, divided at their headings."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from hermes_resume.convert.dates import find_dates
from hermes_resume.convert.lines import Line
from hermes_resume.convert.words import LISTS, SECTIONS, mentions, words_of

_CORE = {"experience", "education", "skills"}
_HEADING_WORDS = LISTS["heading_fillers"].union(*SECTIONS.values())
_MOST_WORDS = 6
_MOST_LETTERS = 60
_HEADING_WORD = re.compile("|".join(sorted(_HEADING_WORDS, key=len, reverse=True)))


@dataclass
class Section:
    kind: str
    heading: str = ""
    lines: list[Line] = field(default_factory=list)


def plain_kind(text: str) -> str:
    """The kind of section, if the text is made of heading words alone."""
    words = _heading_words(text)
    if words == ["work"]:
        return "experience"
    return _kind(words) if len(words) <= _MOST_WORDS and _HEADING_WORDS.issuperset(words) else ""


def split_sections(lines: list[Line]) -> list[Section]:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size = max(sizes, key=lambda size: sizes[size], default=0)
    looks = _heading_looks(lines)
    sections = [Section("contact")]
    for line, following in zip(lines, [*lines[1:], Line("")], strict=False):
        first, _, rest = line.text.partition("\t")
        if line.opens_column:
            sections.append(Section("contact"))
        if kind := _heading_kind(line, following, looks, body_size):
            sections.append(Section(kind, first, [replace(line, text=rest, bold="", level=0)] if rest else []))
        else:
            sections[-1].lines.append(line)
    return sections


def _heading_words(text: str) -> list[str]:
    words = words_of(text)
    joined = "".join(words)
    if _HEADING_WORDS.issuperset(words) or len(joined) > _MOST_LETTERS:
        return words
    # Widely set letters come out of a PDF with spaces at any of their gaps, as in "Educat ion".
    if "".join(mended := _HEADING_WORD.findall(joined)) == joined and len(words) > 1:
        return mended
    if len(words) <= 4 or any(len(word) > 2 for word in words):
        return words
    return [word for word in _HEADING_WORDS if len(word) > 4 and word in joined]


def _kind(words: list[str]) -> str:
    if "experience" in words and {"project", "projects"}.isdisjoint(words):
        return "experience"
    return next((kind for kind, listed in SECTIONS.items() if not listed.isdisjoint(words)), "")


def _look(line: Line) -> tuple[float, bool, bool, int]:
    return line.size, bool(line.bold), line.text.partition("\t")[0].isupper(), line.level


def _heading_looks(lines: list[Line]) -> set[tuple[float, bool, bool, int]]:
    """How this document sets the headings that nearly every resume has."""
    looks = {}
    for line in sorted(lines, key=lambda line: (not line.level, -line.size, "\t" in line.text)):
        kind = plain_kind(line.text.partition("\t")[0])
        if kind in _CORE and not line.bullet and kind not in looks:
            looks[kind] = _look(line)
    return set(looks.values())


def _heading_kind(line: Line, following: Line, looks: set[tuple[float, bool, bool, int]], body_size: float) -> str:
    first, _, rest = line.text.partition("\t")
    words = _heading_words(first)
    if line.bullet or not 0 < len(words) <= _MOST_WORDS or find_dates(first) or ": " in first:
        return ""
    is_alike = _look(line) in looks
    is_prominent = line.size > body_size + 0.6
    if kind := plain_kind(first):
        is_label = first.endswith(":") and bool(rest)
        return kind if not is_label and (is_alike or (not rest and (is_prominent or not looks))) else ""
    is_marked = is_prominent or line.level or line.bold or first.isupper()
    # "Internship experience" is a heading, and "Head of Customer Experience" a title.
    is_title = mentions(first, "titles") and not (is_alike and _kind(words[-1:]) and "of" not in words)
    if rest or not is_marked or is_title:
        return ""
    kind = _kind(words if "and" in words or "&" in first else words[-1:])
    # Unless headings stand out, "Tern Technologies" and "Sales Leadership" may be names within a job.
    if kind and (is_alike or not looks) and (is_prominent or line.level or not mentions(first, "organisations")):
        return kind
    # An employer's name may be set like a heading. Its role follows it.
    is_employer = mentions(following.text, "titles") and not line.level and line.size < body_size + 2
    return (_kind(words) or "other") if is_alike and (is_prominent or line.level) and not is_employer else ""
