"""What a summary may say that the candidate brings to one job, each part with its source."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hermes_resume.engine.advice.weak_lines import names_a_duty, opening_verb
from hermes_resume.engine.match.exact import is_language
from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.select.impact import impact, states_outcome
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.chronology import years_since
from hermes_resume.engine.values.reading import RANKS, Reading
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.vocabulary import find_term, kind_of
from hermes_resume.engine.write.joining import write_line
from hermes_resume.engine.write.resume_form import is_first_person
from hermes_resume.engine.write.topics import confirmed_topic, in_sentence, skills_in
from hermes_resume.language.likeness import Likeness
from hermes_resume.language.stems import stems
from hermes_resume.language.verbs import is_past
from pool.confirming import waiting_lines
from pool.schema.evidence import Entry
from pool.schema.inputs import Inputs

_MOST_PRACTICES, _MOST_TOOLS = 3, 4
# A line is a result from this impact on, which any figure reaches.
_IS_A_RESULT = 0.35
_LONGEST_RESULT = 200
# What a result gains beside its impact: for its likeness to the job, for being the best evidence for a required ask,
# and for reading as a sentence.
_LIKENESS_WEIGHT, _ANSWERS_AN_ASK, _WHOLE_SENTENCE = 2.0, 0.15, 0.2
# What it gains for saying what came of the work, and loses for each year since.
_HAS_OUTCOME, _EACH_YEAR_AGO = 0.15, 0.03
_PAID_WORK = 0.3


class Part(NamedTuple):
    text: str
    # Where it comes from, in words for the person.
    source: str
    facts: tuple[str, ...] = ()


class Result(NamedTuple):
    part: Part
    entry: Entry
    # It opens with a verb, so it can stand as a sentence.
    is_deed: bool
    score: float


def strengths(inputs: Inputs, report: Report, reading: Reading) -> tuple[list[Part], list[Part]]:
    """Practices, then tools, with what the posting requires first. An ask that is only likely gives no practice."""
    limits = Limits(inputs)
    tools = _distinct((part for part in _tools(inputs, report) if limits.allow_listing(part.text)), [])[:_MOST_TOOLS]
    practices = (part for part in _practices(report, reading, _unconfirmed(inputs)) if limits.allow_listing(part.text))
    distinct = _distinct(practices, tools)
    # More than one "hiring and training" in a series can't be followed, and that one reads best at the end.
    paired = [part for part in distinct if " and " in part.text][:1]
    return [*[part for part in distinct if " and " not in part.text][: _MOST_PRACTICES - len(paired)], *paired], tools


def best_results(inputs: Inputs, report: Report, likeness: Likeness) -> list[Result]:
    """The resume's measured lines, in the candidate's own wording, scored by strength and nearness to the job."""
    title = report.reading.title if report.reading else ""
    topics = [gist(ask.quote) or ask.quote for ask in report.asks if not ask.is_personal]
    job = (likeness.vector(title) + likeness.vectors(topics or [title]).mean(axis=0)) / 2
    leading = {ask.evidence[0].id for ask in report.asks if ask.proofs and ask.evidence and ask.priority == "required"}
    waiting, results = _unconfirmed(inputs), []
    for line in report.lines:
        placed = [found for cited in line.facts if (found := inputs.find_fact(cited.id))]
        if not placed or placed[0].entry.section.is_record or any(each.fact.id in waiting for each in placed):
            continue
        text = write_line([each.fact for each in placed])
        is_deed = is_past(opening_verb(text))
        is_result = impact(text) >= _IS_A_RESULT and (is_deed or (states_outcome(text) and not names_a_duty(text)))
        if is_result and len(text) <= _LONGEST_RESULT and not is_first_person(text):
            entry = placed[0].entry
            part = Part(text, f"Your line under {entry.label}", tuple(each.fact.id for each in placed))
            score = impact(text) + _LIKENESS_WEIGHT * float(likeness.vector(text) @ job)
            score += _ANSWERS_AN_ASK * (line.id in leading) + _WHOLE_SENTENCE * is_deed
            score += _HAS_OUTCOME * states_outcome(text) + _PAID_WORK * entry.is_job
            score -= _EACH_YEAR_AGO * (years_since(placed[0].role, report.options.as_of) or 0)
            results.append(Result(part, entry, is_deed, round(score, 3)))
    return results


def _unconfirmed(inputs: Inputs) -> set[str]:
    return {line.item.id for line in waiting_lines(inputs)}


def _practices(report: Report, reading: Reading, waiting: set[str]) -> Iterator[Part]:
    met = (ask for ask in report.asks if ask.answer == "met")
    for ask in sorted(met, key=lambda ask: (ask.is_general, RANKS[ask.priority])):
        proofs = [proof for proof in ask.evidence[: ask.proofs] if proof.id not in waiting]
        source = f"You meet “{ask.quote}”"
        if proofs and (topic := confirmed_topic(ask)):
            yield Part(topic, source, tuple(proof.id for proof in proofs))
            continue
        for skill in (skill for skill in skills_in(ask, reading) if skill.kind == "practice" and skill.group is None):
            # A rule may have found it by implication, so a fact must name it.
            if naming := tuple(proof.id for proof in proofs if find_term(proof.text, skill.name)):
                yield Part(in_sentence(skill.name), source, naming)


def _tools(inputs: Inputs, report: Report) -> Iterator[Part]:
    """As the candidate lists them, so "R (basic)" keeps its limit. A spoken language is no tool."""
    listed = {skill for group in inputs.profile.skills.provable.values() for skill in group}
    for wanted in sorted(report.requirements, key=lambda wanted: RANKS[wanted.priority]):
        if wanted.standing == "provable":
            for term in (term for term in wanted.terms if term in listed):
                if (kind_of(term) or wanted.kind) == "tool" and not any(map(is_language, wanted.names)):
                    yield Part(term, f"In your skills, and the posting names {wanted.label}")


def _distinct(parts: Iterable[Part], said: list[Part]) -> list[Part]:
    kept: list[Part] = []
    for part in parts:
        words = stems(part.text) or {part.text}
        others = (stems(other.text) or {other.text} for other in [*said, *kept])
        if not any(words <= other or other <= words for other in others):
            kept.append(part)
    return kept
