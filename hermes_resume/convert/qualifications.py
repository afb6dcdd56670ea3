"""Education, skills and languages. What these leave is kept as notes by the caller."""

import re

from hermes_resume.convert.dates import take_dates
from hermes_resume.convert.lines import Line
from hermes_resume.convert.pieces import EDGES, cut
from hermes_resume.convert.sections import Section, plain_kind
from hermes_resume.convert.words import mentions
from pool.folder.markup import split_list
from pool.schema.profile import Education

_LABELLED = re.compile(r"([^:\t,]{2,40}):\s(.+)", re.DOTALL)
_JOINT = re.compile(r", | [-–—] | (?:at|from) (?=[\w ]{0,30}(?:University|College|School|Institute))")
_LONGEST_ITEM = 250
_MOST_SKILL_WORDS = 6


def sort_by_label(sections: list[Section]) -> dict[str, list[Line]]:
    """Lines by the kind of section they belong in. A label moves one, as under "Education and skills"."""
    by_kind: dict[str, list[Line]] = {}
    for section in sections:
        for line in section.lines:
            kind, found = section.kind, _LABELLED.match(line.text)
            is_mixed = kind in {"skills", "other", "contact", "languages"} or "skills" in section.heading.lower()
            if found and is_mixed:
                kind = plain_kind(found[1]) or ("skills" if kind == "education" else kind)
                if "language" in found[1].lower():
                    kind = "languages" if mentions(found[2], "spoken") else "skills"
                line = Line(found[2]) if plain_kind(found[1]) in {"education", "certifications", "summary"} else line
            by_kind.setdefault(kind, []).append(line)
    return by_kind


def read_education(lines: list[Line]) -> list[Education]:
    found: list[dict[str, str]] = [{}]
    for line in lines:
        is_detail = _LABELLED.match(line.text) or (line.bullet and not lines[0].bullet)
        if len(line.text) > _LONGEST_ITEM or (is_detail and not take_dates(line.text)[0]):
            continue
        fields = _education_fields(line)
        if fields.keys() & found[-1].keys():
            found.append({})
        found[-1] |= fields
    return [Education(**fields) for fields in found if "school" in fields]


def _education_fields(line: Line) -> dict[str, str]:
    pieces = cut([line])
    fields = {"dates": pieces.dates} if pieces.dates else {}
    names = [name.strip(EDGES) for row in pieces.rows for part in row for name in _JOINT.split(part)]
    names = [part for name in names if name and ":" not in name and "GPA" not in name for part in _apart(name, line)]
    schools = [name for name in names if mentions(name, "schools") and not mentions(name, "degrees")]
    degrees = [name for name in names if mentions(name, "degrees")]
    rest = [name for name in names if name not in schools[:1] + degrees]
    if not schools and rest and (line.bold.startswith(rest[0]) or (len(rest) == 1 and not degrees and pieces.place)):
        schools = [rest.pop(0)]
    if schools:
        fields["school"] = schools[0]
    if degrees:
        fields["degree"] = ", ".join(degrees + rest)
    return fields


def _apart(name: str, line: Line) -> list[str]:
    """A degree and its school, where only bold type divides them."""
    rest = name.removeprefix(line.bold).strip()
    is_both = rest != name and mentions(line.bold, "degrees") and mentions(rest, "schools")
    return [line.bold, rest] if is_both else [name]


def read_skills(lines: list[Line]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, list[str]] = {}
    for line in lines:
        label, listed = "Skills", line.text
        if found := _LABELLED.match(line.text):
            label, listed = found[1], found[2]
        elif 0 < len(line.bold) <= _LONGEST_ITEM and line.text.startswith(f"{line.bold}\t") and "," in line.text:
            label, _, listed = line.text.partition("\t")
        groups.setdefault(label, []).extend(item for item in _items(listed) if len(item.split()) <= _MOST_SKILL_WORDS)
    return {label: tuple(dict.fromkeys(items)) for label, items in groups.items() if items and label.strip()}


def read_languages(lines: list[Line]) -> list[str]:
    listed = (re.sub(r"^[\w ]{0,12}languages?:", "", line.text, flags=re.IGNORECASE) for line in lines)
    return [item for text in listed for item in _items(text.replace("\t", " ")) if mentions(item, "spoken")]


def _items(text: str) -> list[str]:
    items = (item.strip().removeprefix("and ").rstrip(". ") for item in split_list(text.replace("\t", ";")))
    return [item for item in items if 0 < len(item) <= _LONGEST_ITEM]
