"""The one question that rewords a resume. It holds the facts that will print, and nothing that the posting says."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from hermes_resume.engine.rewording.privacy import personal_details
from hermes_resume.engine.select.lessons import applies
from hermes_resume.engine.select.limits import names
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.model import Question
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.resume import Line
from hermes_resume.engine.write.joining import spoken_facts
from hermes_resume.engine.write.resume_form import resume_form
from pool.schema.inputs import Inputs, PlacedFact

PROMPT_VERSION = 1

_INSTRUCTIONS = Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8")
_SUMMARY_INSTRUCTIONS = Path(__file__).with_name("summary_instructions.txt").read_text(encoding="utf-8")


class DraftLine(BaseModel):
    id: str
    text: str


class DraftSummary(BaseModel):
    fact_ids: list[str]
    text: str


class Reply(BaseModel):
    lines: list[DraftLine]


class ReplyWithSummary(Reply):
    summary: DraftSummary | None = None


class Brief(NamedTuple):
    question: Question
    # By the short ids that the question gives them.
    facts: Mapping[str, PlacedFact]
    avoided_phrases: tuple[str, ...]
    wants_summary: bool


def write_brief(
    inputs: Inputs, reading: Reading, requirements: Sequence[Requirement], lines: Sequence[Line]
) -> Brief | None:
    """None when no fact of `lines` is open to rewording."""
    personal = personal_details(inputs.profile)
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    jobs = {role: number for number, role in enumerate(dict.fromkeys(line.role for line in lines), 1)}
    facts: dict[str, PlacedFact] = {}
    items = []
    for line in lines:
        previous = ""
        for fact in spoken_facts([pool[citation.id].fact for citation in line.facts]):
            if fact.wording or personal.search(fact.text):
                continue
            alias = f"f{len(facts) + 1}"
            facts[alias] = pool[fact.id]
            stress = [name for name in _shown_by(pool[fact.id], requirements) if not personal.search(name)]
            item = {"id": alias, "job": jobs[line.role], "text": resume_form(fact.text)}
            items.append(_filled({**item, "stress": stress, "continues": previous}))
            previous = alias
    if not facts:
        return None

    lessons = [lesson for lesson in inputs.policy.lessons if lesson.text and applies(lesson, reading)]
    avoided = tuple(lesson.text for lesson in lessons if lesson.kind == "avoid_phrase")
    style = [personal.sub("…", lesson.text) for lesson in lessons if lesson.kind == "instruction"]
    data = {"style": style, "avoid": [phrase for phrase in avoided if not personal.search(phrase)], "facts": items}
    wants_summary = not inputs.profile.summary
    question = Question(
        purpose="write",
        prompt_version=PROMPT_VERSION,
        system=_INSTRUCTIONS + (_SUMMARY_INSTRUCTIONS if wants_summary else ""),
        user=json.dumps(_filled(data), ensure_ascii=False, separators=(",", ":")),
        answer_type=ReplyWithSummary if wants_summary else Reply,
    )
    return Brief(question, facts, avoided, wants_summary)


def _shown_by(placed: PlacedFact, requirements: Sequence[Requirement]) -> Iterator[str]:
    """Of "Java or Go", only the one that the fact names: the other may be a gap."""
    for wanted in requirements:
        if wanted.standing == "provable" and placed.fact.id in wanted.facts:
            yield from (name for name in wanted.names if len(wanted.names) == 1 or names(placed.fact.text, name))


def _filled(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}
