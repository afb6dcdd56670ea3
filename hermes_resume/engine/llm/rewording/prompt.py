"""The questions that reword a resume, or one line of it. They hold facts that print, and the asks that they answer."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from hermes_resume.engine.llm.privacy import personal_details
from hermes_resume.engine.select.lessons import applies
from hermes_resume.engine.select.limits import names
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.model import Question
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Line
from hermes_resume.engine.write.joining import spoken_facts
from hermes_resume.engine.write.resume_form import resume_form
from pool.schema.inputs import Inputs, PlacedFact

PROMPT_VERSION = 2
# About 250 tokens, so that a resume's three calls stay within 5,000.
_ASK_BYTES = 1000
# What an ask's id and the JSON around it add, each time that it is named.
_ID_BYTES = 12

_INSTRUCTIONS = Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8")
_SUMMARY_INSTRUCTIONS = Path(__file__).with_name("summary_instructions.txt").read_text(encoding="utf-8")
_SUGGESTION_INSTRUCTIONS = Path(__file__).with_name("suggestion_instructions.txt").read_text(encoding="utf-8")


class DraftLine(BaseModel):
    id: str
    text: str


class DraftSummary(BaseModel):
    fact_ids: list[str]
    text: str


class Lines(BaseModel):
    lines: list[DraftLine]


class Reply(Lines):
    summary: DraftSummary | None = None


class Brief(NamedTuple):
    question: Question
    # By the short ids that the question gives them.
    facts: Mapping[str, PlacedFact]
    avoided_phrases: tuple[str, ...]


def write_brief(inputs: Inputs, report: Report, lines: Sequence[Line]) -> Brief | None:
    """None when no fact of `lines` is open to rewording."""
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    spoken = [[pool[fact.id] for fact in spoken_facts([pool[c.id].fact for c in line.facts])] for line in lines]
    open_to_it = [[placed for placed in line if not placed.fact.wording] for line in spoken]
    return _brief(inputs, report, open_to_it, "write", _INSTRUCTIONS + _SUMMARY_INSTRUCTIONS, Reply)


def suggestion_brief(inputs: Inputs, report: Report, placed: PlacedFact) -> Brief | None:
    """None when the fact holds something that is never sent."""
    return _brief(inputs, report, [[placed]], "reword", _INSTRUCTIONS + _SUGGESTION_INSTRUCTIONS, Lines)


def _brief(
    inputs: Inputs,
    report: Report,
    lines: Sequence[Sequence[PlacedFact]],
    purpose: str,
    system: str,
    answer_type: type[Lines],
) -> Brief | None:
    personal = personal_details(inputs.profile)
    lines = [[placed for placed in line if not personal.search(placed.fact.text)] for line in lines]
    sent = [placed for line in lines for placed in line]
    if not sent:
        return None
    aliases = {placed.fact.id: f"f{number}" for number, placed in enumerate(sent, 1)}
    jobs = list(dict.fromkeys((placed.entry.id, placed.role.id) for placed in sent))
    answered = _answered(report.asks, set(aliases), personal)
    asks = {f"a{number}": quote for number, quote in enumerate(answered, 1)}
    items = [
        {
            "id": aliases[placed.fact.id],
            "job": jobs.index((placed.entry.id, placed.role.id)) + 1,
            "text": resume_form(placed.fact.text),
            "stress": [name for name in _shown_by(placed, report.requirements) if not personal.search(name)],
            "answers": [key for key, quote in asks.items() if placed.fact.id in answered[quote]],
            "continues": aliases[line[at - 1].fact.id] if at else "",
        }
        for line in lines
        for at, placed in enumerate(line)
    ]

    assert report.reading is not None
    lessons = [lesson for lesson in inputs.policy.lessons if lesson.text and applies(lesson, report.reading)]
    avoided = tuple(lesson.text for lesson in lessons if lesson.kind == "avoid_phrase")
    data = {
        "style": [personal.sub("…", lesson.text) for lesson in lessons if lesson.kind == "instruction"],
        "avoid": [phrase for phrase in avoided if not personal.search(phrase)],
        "wanted": asks,
        "facts": [_filled(item) for item in items],
    }
    user = json.dumps(_filled(data), ensure_ascii=False, separators=(",", ":"))
    question = Question(purpose, PROMPT_VERSION, system, user, answer_type)
    return Brief(question, {aliases[placed.fact.id]: placed for placed in sent}, avoided)


def _answered(asks: Sequence[Ask], sent: set[str], personal: re.Pattern[str]) -> dict[str, set[str]]:
    """The facts that show each ask, by its words. One that names something missing would invite a claim to it."""
    answered: dict[str, set[str]] = {}
    room = _ASK_BYTES
    for ask in sorted(asks, key=lambda ask: ask.priority != "required"):
        proofs = sent & {fact.id for fact in ask.evidence[: ask.proofs]}
        quote = personal.sub("…", ask.quote)
        size = len(quote.encode(errors="replace")) + _ID_BYTES * (1 + len(proofs))
        if ask.answer in {"met", "likely"} and not ask.missing and proofs and size <= room:
            answered[quote] = proofs
            room -= size
    return answered


def _shown_by(placed: PlacedFact, requirements: Sequence[Requirement]) -> Iterator[str]:
    """Of "Java or Go", only the one that the fact names: the other may be a gap."""
    for wanted in requirements:
        if wanted.standing == "provable" and placed.fact.id in wanted.facts:
            yield from (name for name in wanted.names if len(wanted.names) == 1 or names(placed.fact.text, name))


def _filled(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}
