"""An education section as degrees, each with its school and its own details."""

import re
from dataclasses import dataclass, field, replace

from hermes_resume.convert.job_heading import JobHeading
from hermes_resume.convert.jobs import Job, is_prose, look_of, with_bulleted_heads
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pieces import EDGES, Pieces, cut, is_place
from hermes_resume.convert.words import leaning, mentions
from hermes_resume.language.dates import find_dates

_LONGEST_HEADING = 250
_LABELLED = re.compile(r"([^:\t,|]{2,40}):\s")
_JOINT = re.compile(
    r"[,;] (?![^()]{0,60}\))| [-–—] |—| (?:at|from) (?=[\w ]{0,30}(?:University|College|School|Institute))"
)
_GRADE = re.compile(r"\(?\b(?:(?:\w+ )?C?GPA\b:? ?(?:of )?\d[\d./ ]*|\d\.\d+(?: ?/ ?[\d.]+)? C?GPA\b)\)?")
# The shape of "B.S.Ed." and "MSW", of which there are too many to list.
_LETTERS = re.compile(r"(?:[ABDM]\.(?: ?[A-Z][a-z]{0,3}\.?){1,3}|[BM][A-Z][A-Za-z]{0,3})(?=$|[ ,](?:in |\(|$))")
_LETTERS_THEN_SCHOOL = re.compile(r"([A-Z][A-Za-z.]{1,6}) ((?:[A-Z]\w+ ){1,3}(?:University|College))(?! of)(.*)")
_ONLY_INTRODUCES_DATES = re.compile(
    r"(?:\w+ed )?(?:graduat\w+(?: date)?|class of|completed|awarded|expected|anticipated)(?: in)?:?", re.IGNORECASE
)
_NOT_YET = re.compile(r"\b(?:expected|anticipated)\b", re.IGNORECASE)


@dataclass
class _Degree:
    opening: SourceLine
    school: str = ""
    title: str = ""
    dates: str = ""
    place: str = ""
    # Names whose words don't show what they are.
    unknown: list[str] = field(default_factory=list)
    details: list[str] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return bool(self.school) + bool(self.title) + len(self.unknown) >= 2


def read_degrees(lines: list[SourceLine]) -> tuple[list[Job], list[SourceLine]]:
    """Each degree as a role at its school, and the lines that stand before the first."""
    lines = with_bulleted_heads(lines)
    degrees: list[_Degree] = []
    before: list[SourceLine] = []
    for line in lines:
        rows = _read_row(line)
        if _is_detail(line, rows[0], is_list=lines[0].bullet):
            if degrees:
                degrees[-1].details += line.text.split("\t") if line.text.count(": ") > 1 else [line.text]
            else:
                before.append(line)
            continue
        for row in rows:
            _add(row, degrees)
    return [_as_role(degree) for degree in degrees], before


def names_a_degree(line: SourceLine) -> bool:
    row = _read_row(line)[0] if len(line.text) <= _LONGEST_HEADING and not is_prose(line.text) else _Degree(line)
    return bool(row.title and (row.dates or row.school))


def _is_degree(name: str) -> bool:
    return mentions(name, "degrees") or (bool(_LETTERS.match(name)) and not mentions(name, "schools"))


def _is_detail(line: SourceLine, row: _Degree, *, is_list: bool) -> bool:
    if len(line.text) > _LONGEST_HEADING:
        return True
    if (label := _LABELLED.match(line.text)) and not find_dates(label[1]):
        return not (
            _is_degree(label[1])
            or mentions(label[1], "schools")
            or (row.dates and not row.unknown[1:] and not row.school)
        )
    if line.bullet and not is_list:
        return not (row.title and row.dates) or is_prose(line.text)
    return is_prose(line.text) and not (row.title and row.school) and not (row.dates and (row.title or row.school))


def _read_row(line: SourceLine) -> list[_Degree]:
    """What one line says, which may be of several degrees."""
    pieces = cut([replace(line, text=_GRADE.sub("\t", line.text))])
    grades = [grade.strip("() .") for grade in _GRADE.findall(line.text)]
    if pieces.dates and _NOT_YET.search(line.text) and not _NOT_YET.search(pieces.dates):
        grades.append("Expected " + re.split(r" ?[-–—] ?| to ", pieces.dates)[-1])
    rows = [_Degree(line, dates=pieces.dates, place=pieces.place, details=grades)]
    for part in (part for parts in pieces.rows for part in parts):
        last = ""
        for name in (name for joined in _JOINT.split(part) for name in _apart(joined.strip(EDGES), line)):
            if _is_degree(name) and rows[-1].title and rows[-1].school:
                rows.append(_Degree(line))
            if name and not _ONLY_INTRODUCES_DATES.fullmatch(name):
                last = _file(name, rows[-1], last)
    return rows


def _file(name: str, row: _Degree, last: str) -> str:
    """Puts a name in its field, and says which. A subject follows its degree, and a faculty its university."""
    is_school = mentions(name, "schools") and not _is_degree(name)
    if is_school:
        row.school = ", ".join(filter(None, [row.school, name]))
        return "school"
    if ": " in name and not _is_degree(name.partition(": ")[0]):
        row.details.append(name)
    elif _is_degree(name) or last == "title":
        row.title = ", ".join(filter(None, [row.title, name]))
        return "title"
    elif last == "school" and not row.place and is_place(name):
        row.place = name
    else:
        row.unknown.append(name)
    return ""


def _apart(name: str, line: SourceLine) -> list[str]:
    """A degree and its school, where no mark divides them."""
    rest = name.removeprefix(line.bold).strip(EDGES)
    if rest != name and _is_degree(line.bold) and mentions(rest, "schools"):
        return [line.bold.strip(EDGES), rest]
    if (found := _LETTERS_THEN_SCHOOL.fullmatch(name)) and _is_degree(found[1]):
        return [found[1] + found[3], found[2]]
    school, _, letters = name.rpartition(" ")
    if _LETTERS.fullmatch(letters) and mentions(school, "schools"):
        return [school, letters]
    return [name]


def _add(row: _Degree, degrees: list[_Degree]) -> None:
    if degrees and not _opens_another(row, degrees[-1], degrees[0].opening):
        last = degrees[-1]
        if last.is_whole and row.unknown and not (row.school or row.title) and (last.dates or not row.dates):
            last.details.append(row.opening.text)
            return
        last.school = ", ".join(filter(None, [last.school, row.school]))
        last.title, last.dates, last.place = last.title or row.title, row.dates or last.dates, last.place or row.place
        last.unknown += row.unknown
        last.details += row.details
        return
    if degrees and row.title and not row.school:
        above, first = degrees[-1], _read_row(degrees[0].opening)[0]
        # Only where schools stand above their degrees does one stand for several.
        if (first.school or (first.unknown and not degrees[0].school)) and not first.title:
            row.school, row.place = above.school or "".join(above.unknown[:1]), row.place or above.place
    degrees.append(row)


def _opens_another(row: _Degree, last: _Degree, first: SourceLine) -> bool:
    is_dated_again = bool(row.dates and last.dates)
    if (row.title and last.title) or (last.is_whole and is_dated_again and (row.title or row.school)):
        return True
    if row.school and last.school:
        # A faculty may stand under its university.
        return bool(last.is_whole or row.title or is_dated_again)
    if not (last.school and last.title) and (row.school or row.title):
        return False
    is_set_like_first = look_of(row.opening) == look_of(first) and bool(first.bold or first.level) and bool(row.unknown)
    opens_with_dates = is_dated_again and (bool(find_dates(first.text)) or len(row.unknown) > 1)
    return last.is_whole and (is_set_like_first or opens_with_dates)


def _as_role(degree: _Degree) -> Job:
    school, title, unknown = degree.school, degree.title, list(degree.unknown)
    if not school and unknown:
        school = max(
            unknown, key=lambda name: leaning(name, "school", "degree") + degree.opening.bold.startswith(name) / 4
        )
        unknown.remove(school)
    elif not school and ", " in title and leaning(last := title.rpartition(", ")[2], "school", "degree") > 0:
        title, school = title.removesuffix(f", {last}"), last
    towns = [
        name for name in unknown if not degree.place and (is_place(name) or leaning(name, "place", "degree") > 0.3)
    ]
    unknown = [name for name in unknown if name not in towns]
    if not title and unknown:
        title = unknown.pop(0)
    # A bare "Bachelor of Science" may have its subject on another line.
    if unknown and not any(map(str.isdigit, unknown[0])) and len(title.split()) <= 3 and "," not in title:
        title = f"{title}, {unknown.pop(0)}"
    heading = JobHeading(Pieces(dates=degree.dates, place=degree.place or ", ".join(towns)), title, school)
    return Job(heading, [SourceLine(text.replace("\t", ", "), bullet=True) for text in unknown + degree.details])
