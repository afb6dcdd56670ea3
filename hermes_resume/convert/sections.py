"""Lines, divided at their headings."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.words import LISTS, SECTION_WORDS, heading_kind, mentions
from hermes_resume.language.dates import find_dates
from hermes_resume.language.words import words_of

# A heading's size, weight, capitals and level.
_Look = tuple[float, bool, bool, int]
_CORE = {"experience", "education", "skills"}
_LISTED = {"certifications", "languages", "award"}
_HEADING_WORDS = LISTS["heading_fillers"].union(*SECTION_WORDS.values())
_MOST_WORDS = 6
_MOST_LETTERS = 60
_HEADING_WORD = re.compile("|".join(sorted(_HEADING_WORDS, key=len, reverse=True)))


@dataclass
class SourceSection:
    kind: str
    heading: str = ""
    lines: list[SourceLine] = field(default_factory=list)


def plain_kind(text: str) -> str:
    """The kind of section, if the text is made of heading words alone."""
    words = _heading_words(text)
    if words in (["work"], ["early", "career"], ["earlier", "career"]):
        return "experience"
    return _kind(words) if len(words) <= _MOST_WORDS and _HEADING_WORDS.issuperset(words) else ""


def is_open(heading: str) -> bool:
    """ "Research" and "Teaching" say nothing of their kind, so what stands under them has to."""
    words = words_of(heading)
    return (
        bool(words) and LISTS["heading_fillers"].issuperset(words) and {"background", "information"}.isdisjoint(words)
    )


def split_sections(lines: list[SourceLine]) -> list[SourceSection]:
    sizes = Counter[float]()
    for line in lines:
        sizes[line.size] += len(line.text)
    body_size = max(sizes, key=lambda size: sizes[size], default=0)
    looks = _heading_looks(lines)
    reserved = {look for look in looks if _is_reserved(look, lines)}
    sections = [SourceSection("contact")]
    repeats = Counter(line.text.casefold() for line in lines)
    for line, following in zip(lines, [*lines[1:], SourceLine("")], strict=False):
        first, _, rest = line.text.partition("\t")
        if line.opens_column:
            sections.append(SourceSection("contact"))
        kind = _heading_kind(line, following, looks, reserved, body_size)
        within = sections[-1].kind
        if within == "experience" and kind != within and repeats[line.text.casefold()] > 1:
            # "Achievements" under each job is part of the job.
            kind = ""
        elif not kind and within in _LISTED and line.bold == line.text and line.text.isalpha() and line.text.isupper():
            kind = "other" if _look(line) in looks and _look(following) != _look(line) else ""
        if kind:
            sections.append(SourceSection(kind, first, [replace(line, text=rest, bold="", level=0)] if rest else []))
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
    if not SECTION_WORDS["volunteering"].isdisjoint(words) and not {"work", "and"} <= set(words[:2]):
        return "volunteering"
    if "experience" in words and {"project", "projects"}.isdisjoint(words):
        return "experience"
    return next((kind for kind, listed in SECTION_WORDS.items() if not listed.isdisjoint(words)), "")


def _look(line: SourceLine) -> _Look:
    return line.size, bool(line.bold), line.text.partition("\t")[0].isupper() and not line.level, line.level


def _heading_looks(lines: list[SourceLine]) -> set[_Look]:
    """How this document sets the headings that nearly every resume has."""
    looks = {}
    for line in sorted(lines, key=lambda line: (not line.level, -line.size, "\t" in line.text)):
        kind = plain_kind(line.text.partition("\t")[0])
        if kind in _CORE and not line.bullet and kind not in looks:
            looks[kind] = _look(line)
    return set(looks.values())


def _is_reserved(look: _Look, lines: list[SourceLine]) -> bool:
    """Whether the document keeps a look for its headings, so that any other line in it is one too."""
    known = [bool(plain_kind(line.text.partition("\t")[0])) for line in lines if _look(line) == look]
    return sum(known) >= 3 and sum(known) >= 0.7 * len(known)


def _heading_kind(
    line: SourceLine, following: SourceLine, looks: set[_Look], reserved: set[_Look], body_size: float
) -> str:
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
    if looks and not is_alike:
        return ""
    # An employer's name may be set like a heading. Its role follows it.
    is_employer = mentions(following.text, "titles") and not line.level and line.size < body_size + 2
    stands_out = is_prominent or line.level or _look(line) in reserved
    meant = "" if mentions(first, "legal_forms") or is_open(first) else heading_kind(first)
    if not looks:
        return meant if stands_out or first.isupper() else ""
    if stands_out and (meant or not is_employer or _HEADING_WORDS.issuperset(words) or following.text.count(",") > 2):
        return meant or _kind(words) or "other"
    return meant if first.isupper() and not is_employer else ""
