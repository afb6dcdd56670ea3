"""Skills and languages, and the labelled lines that belong in another section than their own."""

import re
from dataclasses import replace

from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.schooling import names_a_degree
from hermes_resume.convert.sections import SourceSection, plain_kind
from hermes_resume.convert.words import SECTION_WORDS, mentions
from hermes_resume.language.words import words_of
from pool.folder.markup import split_list

_LABELLED = re.compile(r"([^:\t,]{2,40}):\s(.+)", re.DOTALL)
_LEVEL = re.compile(
    r"(?i:native|mother|fluent|bilingual|basic|beginner|intermediate|advanced|expert|conversational|cefr)|[ABC][12]\b"
)
_CERTIFIED = re.compile(r"\b(?:certifi|licen[cs])", re.IGNORECASE)
_LONGEST_ITEM = 250
_MOST_SKILL_WORDS = 8
_SENTENCES_HEADING = "Strengths"


def sort_by_label(sections: list[SourceSection]) -> list[SourceSection]:
    """A label moves its line to a section of its own, as "Interests: chess" does under "Skills and interests"."""
    found: list[SourceSection] = []
    for section in map(_by_content, sections):
        kept = SourceSection(section.kind, section.heading)
        found.append(kept)
        is_mixed = section.kind in {"skills", "other", "contact", "languages"} or "skills" in section.heading.lower()
        for line in section.lines:
            labelled = _LABELLED.match(line.text) if is_mixed else None
            kind = _labelled_kind(labelled[1], labelled[2], section.kind) if labelled else section.kind
            if section.kind == "skills" and not labelled and _is_sentence(line.text):
                found.append(SourceSection("other", _SENTENCES_HEADING, [line]))
            elif _is_certificate_among_degrees(line, section):
                found.append(SourceSection("certifications", "", [line]))
            elif not labelled or (kind == section.kind and plain_kind(labelled[1]) not in {"other", "education"}):
                kept.lines.append(line)
            else:
                keeps_label = kind in {"skills", "languages", "contact"}
                found.append(SourceSection(kind, labelled[1], [line if keeps_label else SourceLine(labelled[2])]))
    return found


def _by_content(section: SourceSection) -> SourceSection:
    """Under "Qualifications", some list their skills and others their degrees."""
    is_either = section.kind == "skills" and "qualifications" in words_of(section.heading)
    return replace(section, kind="education") if is_either and any(map(names_a_degree, section.lines)) else section


def _is_certificate_among_degrees(line: SourceLine, section: SourceSection) -> bool:
    is_shared = section.kind == "education" and not SECTION_WORDS["certifications"].isdisjoint(
        words_of(section.heading)
    )
    return (
        is_shared
        and bool(_CERTIFIED.search(line.text))
        and not mentions(line.text, "schools")
        and not plain_kind(line.text)
    )


def _labelled_kind(label: str, text: str, within: str) -> str:
    if "language" in label.lower():
        return "languages" if mentions(text, "spoken") else "skills"
    kind = plain_kind(label)
    # Among skills, "Leadership: hiring, coaching" is a group of them.
    if kind in {"experience", "projects"} or (within == "skills" and label.lower() in {"leadership", "training"}):
        return within
    return kind or ("skills" if within == "education" else within)


def _is_sentence(text: str) -> bool:
    return any(len(item.split()) > _MOST_SKILL_WORDS for item in _items(text)) and len(_items(text)) < 4


def read_skills(lines: list[SourceLine]) -> dict[str, tuple[str, ...]]:
    groups: dict[str, list[str]] = {}
    above = "Skills"
    lines = [line for line in lines if not _LEVEL.fullmatch(line.text)]
    for line, following in zip(lines, [*lines[1:], SourceLine("")], strict=False):
        label, listed = above, line.text
        if _is_label(line, following):
            above = line.text.rstrip(": ")[:_LONGEST_ITEM]
            continue
        if found := _LABELLED.match(line.text):
            label, listed = found[1], found[2]
        elif 0 < len(line.bold) < min(len(line.text), _LONGEST_ITEM) and "," in line.text.removeprefix(line.bold)[1:]:
            label, listed = line.bold, line.text.removeprefix(line.bold).lstrip(" \t-–—")
        groups.setdefault(label, []).extend(item for item in _items(listed) if len(item.split()) <= _MOST_SKILL_WORDS)
    return {label: tuple(dict.fromkeys(items)) for label, items in groups.items() if items and label.strip()}


def _is_label(line: SourceLine, following: SourceLine) -> bool:
    """A group's name on a line of its own, set more strongly than the list below it."""
    is_stronger = (
        line.level > following.level or line.size > following.size or (line.bold == line.text and not following.bold)
    )
    is_list_below = following.bullet or len(_items(following.text)) > 1
    return line.text.endswith(":") or (
        is_stronger and is_list_below and len(_items(line.text)) == 1 and ": " not in line.text
    )


def read_languages(lines: list[SourceLine]) -> list[str]:
    """An unlisted language counts where it stands among listed ones, or has a level."""
    listed = (re.sub(r"^[\w ]{0,12}languages?:", "", line.text, flags=re.IGNORECASE) for line in lines)
    languages: list[str] = []
    for text in listed:
        for item in _items(text.replace("\t", " ")):
            is_level = not mentions(item, "spoken") and _LEVEL.match(item)
            if is_level and languages:
                languages[-1] = f"{languages[-1][:_LONGEST_ITEM]}{', ' if ' ' in languages[-1] else ': '}{item}"
            elif languages or mentions(item, "spoken"):
                languages.append(item)
    return languages


def _items(text: str) -> list[str]:
    items = (item.strip().removeprefix("and ").rstrip(". ") for item in split_list(re.sub(r"\t| [•·|] ", ";", text)))
    return [item for item in items if 0 < len(item) <= _LONGEST_ITEM]
