"""Which words of a job's heading are the title, and which the employer."""

import re
from collections import Counter
from dataclasses import dataclass, field

from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pieces import EDGES, Pieces, cut, take_back_name
from hermes_resume.convert.words import is_listed, leaning, mentions, title_likeness

_AT = re.compile(r" (?:at|@) ")
_DASH = re.compile(r" [-–—/]{1,2} |—|: ")
# As Europass sets a title before its employer: "LINE COOK Quillon".
_CAPITALS_THEN_NAME = re.compile(r"([A-Z][A-Z &/-]{3,}) ([A-Z][a-z].*)")
_COMMA = re.compile(r", (?![^()]{0,60}\))")


@dataclass
class JobHeading:
    pieces: Pieces
    title: str = ""
    company: str = ""
    # None where the words themselves don't show the order.
    title_first: bool | None = None
    spare: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Pattern:
    """How one resume sets its jobs."""

    title_first: bool = True
    # The size and weight of its titles, where its employers have another.
    title_type: tuple[float, bool] | None = None
    # How far it outweighs what a heading's own words suggest.
    weight: float = 0.1


def learn_pattern(heads: list[list[SourceLine]]) -> Pattern:
    """How this resume orders and styles titles and employers, learned from the headings whose words leave no doubt."""
    read = ((read_heading(head), head) for head in heads)
    clear = [(heading, head) for heading, head in read if heading.title_first is not None]
    if not clear:
        return Pattern()
    firsts = sum(bool(heading.title_first) for heading, _ in clear)
    types = [(_type_of(heading.title, head), _type_of(heading.company, head)) for heading, head in clear]
    (title_type, company_type), count = Counter(types).most_common(1)[0]
    is_set_apart = title_type != company_type and count > len(clear) / 2
    lead = abs(2 * firsts - len(clear))
    return Pattern(2 * firsts >= len(clear), title_type if is_set_apart else None, min(0.1 + lead, 2.1))


def _type_of(name: str, lines: list[SourceLine]) -> tuple[float, bool]:
    line = next((line for line in lines if name in line.text), lines[0])
    return line.size, name in line.bold


def read_heading(lines: list[SourceLine], pattern: Pattern | None = None) -> JobHeading:
    pieces = cut(lines)
    names = [row[0] for row in pieces.rows]
    others = [name for row in pieces.rows for name in row[1:]]
    if len(names) == 1 or (names and max(map(title_likeness, names)) <= 0):
        names, others = names + others, []
    if len(names) == 1 and (halves := _around_at(names[0])):
        return JobHeading(pieces, *halves, title_first=True)
    if len(names) == 1:
        names = _halves(names[0], lines)
    elif names and (halves := _around_at(names[0])) and title_likeness(halves[0]) > 0:
        return JobHeading(pieces, *halves, title_first=True, spare=names[1:] + others)
    if len(names) == 1 and title_likeness(names[0]) > 0:
        names += take_back_name(pieces)
    if len(names) < 2:
        name = "".join(names)
        is_title = title_likeness(name) > 0 or (
            name and title_likeness(name) == 0 and leaning(name, "title", "employer") > 0.6
        )
        return JobHeading(pieces, title=name) if is_title else JobHeading(pieces, company=name)
    scores = [title_likeness(name) for name in names]
    is_clear = max(scores) > min(scores)
    title_at = _title_among(names, lines, pattern or Pattern())
    title = names.pop(title_at)
    company = names.pop(next((at for at, name in enumerate(names[:2]) if title_likeness(name) < 3), 0))
    return JobHeading(pieces, title, company, title_at == 0 if is_clear else None, names + others)


def _title_among(names: list[str], lines: list[SourceLine], pattern: Pattern) -> int:
    """By the lists, by meaning where they say little, and by where and how the resume's other titles stand."""
    listed = [title_likeness(name) for name in names]
    typed = [at for at, name in enumerate(names) if _type_of(name, lines) == pattern.title_type]
    usual = typed[0] if len(typed) == 1 else int(not pattern.title_first)
    is_close = sorted(listed)[-1] - sorted(listed)[-2] < 2
    meant = [leaning(name, "title", "employer") * 0.7 if is_close else 0 for name in names]
    # A third name is more often a team or a remark.
    return max(
        range(len(names)), key=lambda at: listed[at] + meant[at] + pattern.weight * (at == usual) - (at > 1) * 0.7
    )


def _around_at(text: str) -> tuple[str, str] | None:
    """The names in "Cook at Acme", but not in "University of Texas at Austin"."""
    at = _AT.search(text)
    if not at or (mentions(text[: at.start()].rpartition(",")[2], "schools") and " of " in text[: at.start()]):
        return None
    return text[: at.start()], text[at.end() :]


def _halves(text: str, lines: list[SourceLine]) -> list[str]:
    """One run of words as two names, cut at its surest joint."""
    for bold in (line.bold.strip(EDGES) for line in lines):
        if bold and text.startswith(bold) and text[len(bold) :][:1] in set(EDGES):
            return [bold, text[len(bold) :].strip(EDGES)]
    for joint in (_DASH, _COMMA):
        joints = [found for found in joint.finditer(text) if not is_listed(_next_word(found), "legal_forms")]
        if joints:
            # A title may have a joint of its own, as in "Director, Sales, Acme".
            found = joints[-1] if title_likeness(text[: joints[0].start()]) > 0 else joints[0]
            return [text[: found.start()].strip(), text[found.end() :].strip()]
    run_on = _CAPITALS_THEN_NAME.fullmatch(text)
    if run_on and title_likeness(run_on[1]) > 0 and title_likeness(run_on[2]) <= 0:
        return [run_on[1], run_on[2]]
    return [text]


def _next_word(joint: re.Match[str]) -> str:
    return joint.string[joint.end() :].partition(" ")[0]
