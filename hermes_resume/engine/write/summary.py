"""A headline and a summary for one job. Every part is copied or counted, and the words between claim nothing."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.chronology import is_ahead, is_new_graduate, period_in, years_since, years_spanned
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.vocabulary import find_terms
from hermes_resume.engine.vocabulary.titles import titles_are_close
from hermes_resume.engine.write.strengths import Part, Result, best_results, strengths
from hermes_resume.language.likeness import Likeness
from hermes_resume.language.words import in_series
from pool.periods import format_period
from pool.schema.evidence import Entry, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Education

# What a title's fit gains for being a name for the job, and loses for each year since it was held.
_CLOSE_TITLE, _EACH_YEAR_AGO = 0.3, 0.02
# A title or a degree is worth naming from the first likeness to the job's title on, and a certificate from the second.
_BEARS_ON_THE_JOB, _CERTIFIES_THE_JOB = 0.3, 0.5
# What a result gains for coming from the job that the opening names.
_SAME_PLACE = 0.4
_HEADLINE_LENGTH = 90
_DEGREE = re.compile(r"(?P<level>[^,]+?)(?: in |, )(?P<subject>[^,;(]+)")
_YEAR_AT_END = re.compile(r"\s*\((?:19|20)\d\d\)$")


class SummaryOffer(NamedTuple):
    # What it opens with, as a label for the person.
    angle: str
    headline: str
    summary: str
    parts: tuple[Part, ...]

    @property
    def facts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fact for part in self.parts for fact in part.facts))

    @property
    def headline_facts(self) -> tuple[str, ...]:
        named = (part for part in self.parts if part.text.casefold() in self.headline.casefold())
        return tuple(dict.fromkeys(fact for part in named for fact in part.facts))


class _Opening(NamedTuple):
    angle: str
    fit: float
    label: str
    sentence: str
    parts: tuple[Part, ...]
    # The entry that the sentence names, which a result needn't name again.
    entry: str = ""


class _Job(NamedTuple):
    fit: float
    entry: Entry
    role: Role

    @property
    def part(self) -> Part:
        dates = format_period(self.role.period)
        return Part(self.role.title, ", ".join(filter(None, ["Your title at " + self.entry.label, dates])))


def offer_summaries(inputs: Inputs, report: Report, likeness: Likeness) -> list[SummaryOffer]:
    """One for each way to open, the best for this job first. No title is used but one that was held."""
    if not (report.reading and report.resume):
        return []
    openings = _Openings(inputs, report, likeness).best_first()
    practices, tools = strengths(inputs, report, report.reading)
    results = best_results(inputs, report, likeness)
    return [_offer(opening, practices, tools, results) for opening in openings]


def _offer(
    opening: _Opening, practices: Sequence[Part], tools: Sequence[Part], results: Sequence[Result]
) -> SummaryOffer:
    # One is enough, since the reader meets it again among the bullets.
    told = sorted(results, key=lambda result: -result.score - _SAME_PLACE * (result.entry.id == opening.entry))[:1]
    sentences = [
        opening.sentence,
        f"Background in {_series([part.text for part in practices])}" if practices else "",
        *(_result_sentence(each, names_entry=each.entry.id != opening.entry) for each in told),
        f"Works with {_series([part.text for part in tools])}" if tools else "",
    ]
    summary = " ".join(_stopped(sentence) for sentence in sentences if sentence)
    parts = (*opening.parts, *practices, *(result.part for result in told), *tools)
    capitalised = [part.text[0].upper() + part.text[1:] for part in practices]
    headline = _headline(opening.label, [*capitalised, *(part.text for part in tools)])
    return SummaryOffer(opening.angle, headline, summary, parts)


def _headline(label: str, skills: Sequence[str]) -> str:
    pieces = [label]
    for skill in (skill for skill in skills if len(skill.split()) <= 3 and skill.casefold() not in label.casefold()):
        if len(pieces) < 4 and len(" | ".join([*pieces, skill])) <= _HEADLINE_LENGTH:
            pieces.append(skill)
    return " | ".join(pieces)


def _series(names: Sequence[str]) -> str:
    """A comma keeps "hiring and training" apart from its neighbour."""
    if len(names) > 1 and any(" and " in name for name in names):
        return f"{', '.join(names[:-1])}, and {names[-1]}"
    return in_series(names, "and")


def _result_sentence(result: Result, *, names_entry: bool) -> str:
    text = result.part.text
    where = f"{'at' if result.entry.section.has_company else 'on'} {result.entry.label}"
    if not result.is_deed:
        return f"Highlight {where}: {text}" if names_entry else f"Highlight: {text}"
    return f"{where[0].upper()}{where[1:]}, {text[0].lower()}{text[1:]}" if names_entry else text


def _years(count: int) -> str:
    return "a year" if count == 1 else f"{count} years"


class _Openings:
    def __init__(self, inputs: Inputs, report: Report, likeness: Likeness) -> None:
        assert report.reading
        assert report.resume
        self._inputs, self._resume, self._as_of = inputs, report.resume, report.options.as_of
        self._wanted, self._likeness = report.reading.title or " ".join(report.reading.duties), likeness
        self._is_barred = Limits(inputs).barred_skill
        held = ((entry, role) for entry in inputs.entries if entry.is_job for role in entry.roles if role.title)
        jobs = (_Job(self._title_fit(role), entry, role) for entry, role in held if not self._is_barred(role.title))
        self._jobs = sorted(jobs, key=lambda job: -job.fit)

    def best_first(self) -> list[_Opening]:
        found = [*self._by_title(), *self._by_studies(), *self._by_credentials()]
        return sorted(found, key=lambda opening: -opening.fit)

    def _fit(self, text: str) -> float:
        return round(self._likeness.between(text, self._wanted), 3)

    def _title_fit(self, role: Role) -> float:
        is_close = titles_are_close(self._wanted, role.title)
        return self._fit(role.title) + _CLOSE_TITLE * is_close - _EACH_YEAR_AGO * (years_since(role, self._as_of) or 0)

    def _whole_years(self, roles: Sequence[Role]) -> int:
        return int(years_spanned(roles, self._as_of))

    def _by_title(self) -> Iterator[_Opening]:
        if not self._jobs:
            return
        job, *others = self._jobs
        title = job.role.title
        same = [each for each in self._jobs if each.role.title.casefold() == title.casefold()]
        years, parts = self._whole_years([each.role for each in same]), [each.part for each in same]
        is_one_employer = all(each.entry is job.entry for each in same)
        is_current = any(each.role.period.ongoing for each in same)
        place = f" at {job.entry.label}" if is_one_employer else ""
        other = next((each for each in others if each not in same and each.fit >= _BEARS_ON_THE_JOB), None)
        # Only the time outside the first title, since years in two jobs at once would read as their sum.
        roles = [each.role for each in same]
        more = int(years_spanned([other.role, *roles], self._as_of) - years_spanned(roles, self._as_of)) if other else 0
        if not years:
            sentence = f"{title}{place}" if is_current else f"Former {title}{place}"
        elif other and more > 1:
            sentence, place = f"{title} with {_years(years)} in the role, plus {more} as {other.role.title}", ""
            parts.append(other.part)
        else:
            sentence = f"{title} with {_years(years)} of experience{place}"
        entry = job.entry.id if place else ""
        yield _Opening("Your title", job.fit, title, sentence, tuple(parts), entry)

    def _degrees(self) -> Iterator[tuple[Education, re.Match[str]]]:
        """Those that open with a degree's name, as "30 credits toward a BA" doesn't, and go on to a subject."""
        for degree in self._inputs.degrees:
            is_degree = any(span.start == 0 and span.kind == "certificate" for span in find_terms(degree.degree))
            if is_degree and not self._is_barred(degree.degree) and (found := _DEGREE.match(degree.degree)):
                yield degree, found

    def _is_unfinished(self, degree: Education) -> bool:
        period = period_in(degree.dates)
        return period.ongoing or is_ahead(period.end or period.start, self._as_of)

    def _by_studies(self) -> Iterator[_Opening]:
        degrees = list(self._degrees())
        if not degrees or not is_new_graduate(self._inputs, self._as_of):
            return
        degree, found = max(degrees, key=lambda each: _last_year(each[0], self._as_of.year))
        is_student = self._is_unfinished(degree)
        label = f"{found['subject'].strip()} {'student' if is_student else 'graduate'}"
        sentence, parts, entry = (
            f"{label} ({degree.school})",
            [Part(degree.degree, f"Your degree at {degree.school}")],
            "",
        )
        if self._jobs:
            job = self._jobs[0]
            sentence += f" with experience as {job.role.title} at {job.entry.label}"
            parts, entry = [*parts, job.part], job.entry.id
        # Someone just out of college is known by their studies, whatever their summer job was called.
        yield _Opening("Your studies", float("inf"), label, sentence, tuple(parts), entry)

    def _by_credentials(self) -> Iterator[_Opening]:
        """For a change of career, where what was studied is nearer the job than any title."""
        if is_new_graduate(self._inputs, self._as_of):
            return
        degrees = [
            (
                self._fit(found["subject"]),
                Part(f"{found['level']} in {found['subject'].strip()}", f"Your degree at {degree.school}"),
            )
            for degree, found in self._degrees()
            if not self._is_unfinished(degree)
        ]
        names = (_YEAR_AT_END.sub("", certificate.name) for certificate in self._resume.certifications)
        certificates = [
            (self._fit(name), Part(name, "Your certificate")) for name in names if not self._is_barred(name)
        ]
        kinds = ((degrees, _BEARS_ON_THE_JOB), (certificates, _CERTIFIES_THE_JOB))
        best = [max(held) for held, least in kinds if held and max(held)[0] >= least]
        if not best:
            return
        (fit, nearest), parts = max(best), [part for _, part in best]
        sentence = in_series([part.text for part in parts], "and")
        if (career := self._whole_years([job.role for job in self._jobs])) > 1:
            sentence += f", backed by {career} years of professional experience"
            parts.append(Part(f"{career} years", "The dates of your jobs"))
        yield _Opening("Your qualifications", fit, nearest.text, sentence, tuple(parts))


def _last_year(degree: Education, this_year: int) -> int:
    period = period_in(degree.dates)
    last = period.end or period.start
    return this_year + 1 if period.ongoing else last.year if last else 0


def _stopped(sentence: str) -> str:
    return sentence if sentence.endswith((".", "!", "?")) else f"{sentence}."
