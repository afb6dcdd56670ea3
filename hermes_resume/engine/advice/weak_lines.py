"""Lines that could say more, each with the question that would mend it. Nothing here changes a line."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hermes_resume.engine.match.closeness import is_filler
from hermes_resume.engine.select.impact import states_outcome
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.reading import CREDENTIALS, Reading
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Line, RoleBlock
from hermes_resume.engine.vocabulary import find_term, find_terms
from hermes_resume.engine.write.resume_form import HONOURS
from hermes_resume.engine.write.topics import confirmed_topic, in_sentence, skills_in
from hermes_resume.language.clauses import is_action, is_adverb
from hermes_resume.language.likeness import Likeness
from hermes_resume.language.numbers import find_numbers
from hermes_resume.language.stems import stem, stems
from hermes_resume.language.verbs import is_also_noun, is_past, is_present
from hermes_resume.language.words import tokens
from pool.schema.inputs import Inputs
from pool.schema.sections import SECTIONS

Fault = Literal["filler", "duty", "tense", "repeated", "unmeasured", "word"]
LABELS: dict[Fault, str] = {
    "filler": "filler",
    "duty": "a duty, not a deed",
    "tense": "mixed tense",
    "repeated": "repeated verb",
    "unmeasured": "no size or result",
    "word": "the posting has a word for it",
}

_DUTY = re.compile(r"(?:was )?(?:(?:responsible|accountable) for|in charge of|tasked with|duties includ\w+)", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")
_OPENS_AN_OBJECT = frozenset({"a", "an", "the", "all", "each", "every"})
_LONGEST_WORD_OFFERED = 3


class Weakness(NamedTuple):
    line: Line
    fault: Fault
    question: str

    @property
    def label(self) -> str:
        return LABELS[self.fault]


def weak_lines(inputs: Inputs, report: Report, likeness: Likeness) -> list[Weakness]:
    """In page order, with a line's worst fault first. Grades, awards and other records are left alone."""
    if not (report.resume and report.reading and report.reading.readable):
        return []
    current = {
        role.id for entry in inputs.entries for role in entry.roles if role.period.ongoing or not role.period.end
    }
    work = (e for e in report.resume.entries if not SECTIONS[e.type].is_record or e.type == "volunteering")
    words = dict(_posting_words(inputs, report, report.reading))
    return [
        weakness
        for entry in work
        for role in entry.roles
        for weakness in _in_role(role, role.id not in current, words, likeness)
    ]


def names_a_duty(text: str) -> bool:
    return _DUTY.match(text) is not None


def opening_verb(text: str) -> str:
    """In lower case. Empty where the first word may be a noun, as in "Cycle counts", or part of an adjective."""
    words = [word.lower() for word in tokens(text)]
    first, second, third, *_ = [*(words[1:] if words and is_adverb(words[0]) else words), "", "", ""]
    if not is_action(text) or first.endswith(("ing", "-based")):
        return ""
    has_object = second in _OPENS_AN_OBJECT or second[:1].isdigit()
    # "Sit down, stand up and reach trucks" lists things.
    may_be_a_name = is_also_noun(first) or third == ","
    return first if is_past(first) or (is_present(first) and (has_object or not may_be_a_name)) else ""


def _in_role(role: RoleBlock, has_ended: bool, words: dict[str, str], likeness: Likeness) -> Iterator[Weakness]:
    opened: set[str] = set()
    for line in role.lines:
        text, verb = line.text, opening_verb(line.text)
        is_measured = _states_size(text) or states_outcome(text)
        if not is_measured and is_filler(text, likeness):
            yield Weakness(line, "filler", "Anyone could write this. What is one thing that you did here?")
            continue
        if duty := _DUTY.match(text):
            yield Weakness(
                line, "duty", f"“{duty[0]}” says what the job was. What did you do: lead it, run it, fix it?"
            )
        # In a job that goes on, duties in the present rightly stand beside finished work in the past.
        if verb and has_ended and not is_past(verb):
            yield Weakness(line, "tense", f"This role has ended. Should “{verb}” be in the past tense?")
        elif other := _verb_in_other_tense(text, verb):
            yield Weakness(line, "tense", f"“{verb.capitalize()}” and “{other}” differ in tense. Do you still do this?")
        if verb and stem(verb) in opened:
            yield Weakness(line, "repeated", f"A line above opens with “{verb}” too. Is there a more exact verb?")
        opened.add(stem(verb))
        if not is_measured and (duty or _tells_of_work(text)):
            yield Weakness(line, "unmeasured", "How many, how often or how much? What was better afterwards?")
        if word := next((words[fact.id] for fact in line.facts if fact.id in words), ""):
            yield Weakness(line, "word", f"The posting says “{word}”. Would you call it that?")


def _states_size(text: str) -> bool:
    return any(
        number.is_counted and not _YEAR.fullmatch(text, number.start, number.end) for number in find_numbers(text)
    )


def _verb_in_other_tense(text: str, verb: str) -> str:
    """As in "Planned and deliver". A later "and" may join two nouns, so only a verb straight after the first counts."""
    words = [word.lower() for word in tokens(text)]
    if not verb or words[:2] != [verb, "and"] or len(words) < 3:
        return ""
    tenses = [(is_past(word), is_present(word)) for word in (verb, words[2])]
    return words[2] if sorted(tenses) == [(False, True), (True, False)] else ""


def _tells_of_work(text: str) -> bool:
    """An honour listed under a job has no size to give."""
    if text.lower().startswith(HONOURS):
        return False
    return is_action(text) or any(span.kind not in CREDENTIALS for span in find_terms(text))


def _posting_words(inputs: Inputs, report: Report, reading: Reading) -> Iterator[tuple[str, str]]:
    """Finds words of met asks that no line uses, and suggests each for the best printed fact of its ask."""
    limits, printed = Limits(inputs), {fact.id: line.text for line in report.lines for fact in line.facts}
    on_the_page = [stems(text) for text in printed.values()]
    for ask in (ask for ask in report.asks if ask.answer == "met" and not ask.is_general):
        fact = next((proof.id for proof in ask.evidence[: ask.proofs] if proof.id in printed), None)
        if fact is None:
            continue
        # A yes to "Lean or Six Sigma" doesn't say which, and a tool that the line doesn't name would be a new claim.
        words = [
            in_sentence(skill.quote)
            for skill in skills_in(ask, reading)
            if find_term(printed[fact], skill.name)
            or (ask.basis == "person" and skill.kind == "practice" and skill.group is None)
        ]
        if (topic := confirmed_topic(ask)) and len(topic.split()) <= _LONGEST_WORD_OFFERED:
            words.append(topic)
        new = (word for word in words if not any(stems(word) <= said for said in on_the_page))
        if word := next(filter(limits.allow_listing, new), ""):
            yield fact, word
