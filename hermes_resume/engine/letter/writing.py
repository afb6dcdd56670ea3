"""The letter's words. Those written here claim nothing: they name the job, the posting's terms and a role."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby, islice

from hermes_resume.engine.defaults import page_for
from hermes_resume.engine.gate.truth import forbidden_in
from hermes_resume.engine.letter.choosing import Example, choose_examples
from hermes_resume.engine.letter.support import claim_faults
from hermes_resume.engine.letter.values import Letter, Sentence
from hermes_resume.engine.letter.voice import after_a_comma
from hermes_resume.engine.phrasing import in_series
from hermes_resume.engine.select.limits import names
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import RANKS
from hermes_resume.engine.values.report import Report
from pool.periods import month_name
from pool.schema.inputs import Inputs, PlacedFact

_TOPICS_IN_A_PARAGRAPH = 3
# One for each paragraph that has topics. "Mentions" stays true even where a requirement's priority was misread.
_BRIDGES = ("Your posting mentions {}.", "You also list {}.", "The posting refers to {} as well.")
_FAREWELL = (
    "My resume has the details, and I would be glad to talk through any of this work.",
    "Thank you for your time and consideration.",
)
# Past this, a title or a company is a scraper's mistake.
_LONGEST_LABEL = 120


def write_letter(inputs: Inputs, posting: Posting, report: Report) -> Letter:
    title, employer = posting.title, posting.company_name
    if report.reading:
        title, employer = title or report.reading.title, employer or report.reading.company
    title, employer = (label if len(label) <= _LONGEST_LABEL else "" for label in (title, employer))
    body = (
        (Sentence(frame=_opening(title, employer)),),
        *_evidence(choose_examples(report, inputs), report, inputs),
        tuple(Sentence(frame=text) for text in _FAREWELL),
    )
    day = _written_date(report.options.as_of, page_for(inputs, report.options.as_of).paper)
    return Letter(date=day, employer=employer, greeting="Dear Hiring Manager,", body=body, closing="Sincerely,")


def _written_date(day: date, paper: str) -> str:
    """Where letter paper is used, the month comes first."""
    month = month_name(day.month)
    return f"{month} {day.day}, {day.year}" if paper == "letter" else f"{day.day} {month} {day.year}"


def _opening(title: str, employer: str) -> str:
    job = f"the position of {title}" if title else "the position advertised"
    return _stopped(f"I am writing to apply for {job}{f' at {employer}' if employer else ''}")


def _stopped(text: str) -> str:
    return text if text.endswith((".", "!")) else f"{text}."


def _evidence(examples: Sequence[Example], report: Report, inputs: Inputs) -> Iterator[tuple[Sentence, ...]]:
    """A paragraph for each role: what the posting wants, then what the candidate did there."""
    # A practice that a posting only mentions is often a stray word, such as "finance".
    main = (wanted for wanted in report.requirements if wanted.priority != "mentioned" or wanted.kind == "tool")
    unsaid = sorted(main, key=lambda wanted: RANKS[wanted.priority])
    bridges = iter(_BRIDGES)
    for _, group in groupby(examples, lambda example: example.line.role):
        told = list(group)
        topics = _topics(told, unsaid, inputs)
        unsaid = [
            wanted for wanted in unsaid if wanted not in topics.values() and topics.keys().isdisjoint(wanted.names)
        ]
        if told[0].source.entry.is_job:
            labels = {wanted.label for wanted in topics.values()}
            told.sort(key=lambda example: labels.isdisjoint(example.line.answers))
        yield (*([_bridge(next(bridges), topics)] if topics else []), *_told(told, inputs))


def _topics(told: Sequence[Example], unsaid: Sequence[Requirement], inputs: Inputs) -> dict[str, Requirement]:
    """What the sentences name themselves or, failing that, a practice that a skill in them is part of."""
    texts = {wanted: " ".join(each.text for each in told if wanted.label in each.line.answers) for wanted in unsaid}
    skills = {skill for group in inputs.profile.skills.provable.values() for skill in group}
    named, implied = {}, {}
    for wanted, text in texts.items():
        allowed = [name for name in wanted.names if not any(forbidden_in([name], inputs))]
        shows_a_skill = any(names(text, term) for term in skills.intersection(wanted.terms))
        if name := next((name for name in allowed if names(text, name)), ""):
            named[name] = wanted
        elif wanted.kind == "practice" and allowed == [wanted.label] and shows_a_skill:
            implied[wanted.label] = wanted
    return dict(islice(named.items(), _TOPICS_IN_A_PARAGRAPH) if named else islice(implied.items(), 1))


def _bridge(pattern: str, topics: dict[str, Requirement]) -> Sentence:
    quotes = dict.fromkeys(wanted.context for wanted in topics.values() if wanted.context)
    listed = in_series([_in_a_sentence(name, wanted) for name, wanted in topics.items()], "and")
    return Sentence(frame=pattern.format(listed), quotes=tuple(quotes))


def _in_a_sentence(name: str, wanted: Requirement) -> str:
    """A practice is a common noun, as is any term that the posting writes in lower case."""
    is_common = wanted.kind == "practice" or (" " in name and name.lower() in wanted.context)
    return name.lower() if is_common and re.fullmatch(r"[A-Z][a-z -]+", name) else name


def _told(told: Sequence[Example], inputs: Inputs) -> Iterator[Sentence]:
    for place, example in enumerate(told):
        first, *rest = example.sentences
        if place == 0:
            yield from _placed(first, _setting(example.source))
        else:
            yield _with_also(first, inputs) if place == len(told) - 1 else first
        yield from rest


def _setting(source: PlacedFact) -> str:
    entry, title = source.entry, source.role.title
    if entry.section.is_project:
        kind = "personal" if entry.type == "personal_project" else "open-source"
        return f"on the {kind} project {entry.label}"
    return f"as {title} at {entry.label}" if title else f"at {entry.label}"


def _placed(sentence: Sentence, setting: str) -> Iterator[Sentence]:
    if claim := after_a_comma(sentence.claim):
        yield sentence.model_copy(update={"frame": f"{setting[0].upper()}{setting[1:]},", "claim": claim})
    else:
        yield Sentence(frame=_stopped(f"Here is an example from my work {setting}"))
        yield sentence


def _with_also(sentence: Sentence, inputs: Inputs) -> Sentence:
    claim = re.sub(r"^I (?:(was|am|have|had) )?", r"\g<0>also ", sentence.claim)
    smoother = sentence.model_copy(update={"claim": claim})
    return sentence if " also " in sentence.claim or claim_faults(smoother, inputs) else smoother
