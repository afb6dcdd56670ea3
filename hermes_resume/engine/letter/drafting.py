"""The one question that has a model draft a letter's evidence, and the claim checker's word on each sentence."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from hermes_resume.engine.claims import check_line
from hermes_resume.engine.letter.choosing import choose_points
from hermes_resume.engine.letter.values import Drafted, Letter, Sentence
from hermes_resume.engine.llm.privacy import personal_details
from hermes_resume.engine.select.lessons import applies
from hermes_resume.engine.values.model import Question
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Citation
from pool.errors import UserError
from pool.schema.inputs import Inputs, PlacedFact

_PROMPT_VERSION = 1
_INSTRUCTIONS = Path(__file__).with_name("instructions.txt").read_text(encoding="utf-8")
_MOST_PARAGRAPHS, _MOST_SENTENCES = 5, 6


class DraftSentence(BaseModel):
    text: str
    fact_ids: list[str]


class DraftParagraph(BaseModel):
    sentences: list[DraftSentence]


class Reply(BaseModel):
    paragraphs: list[DraftParagraph]


class LetterBrief(NamedTuple):
    question: Question
    # By the short ids that the question gives them.
    facts: Mapping[str, PlacedFact]


def write_brief(inputs: Inputs, report: Report, job: str) -> LetterBrief:
    personal = personal_details(inputs.profile)
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    facts: dict[str, PlacedFact] = {}
    asks = []
    for ask, examples in choose_points(report, inputs, job):
        cited = [pool[fact.id] for example in examples for fact in example.line.facts]
        sendable = [
            each for each in cited if inputs.is_confirmed(each.fact.text) and not personal.search(each.fact.text)
        ]
        new = {f"f{number}": placed for number, placed in enumerate(sendable, len(facts) + 1)}
        facts |= new
        if ask and new:
            asks.append({"ask": personal.sub("…", ask.quote), "met": ask.answer == "met", "facts": list(new)})
    if not facts:
        raise UserError("The resume has no confirmed line that a model could draft from.")
    lessons = (each for each in inputs.policy.lessons if report.reading and applies(each, report.reading))
    data = {
        "job": personal.sub("…", job),
        "asks": asks,
        "facts": [
            {"id": alias, "role": personal.sub("…", role.title or entry.type), "text": fact.text}
            for alias, (entry, role, fact) in facts.items()
        ],
        "avoid": [each.text for each in lessons if each.kind == "avoid_phrase" and not personal.search(each.text)],
    }
    user = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return LetterBrief(Question("letter", _PROMPT_VERSION, _INSTRUCTIONS, user, Reply), facts)


def judge_draft(facts: Mapping[str, PlacedFact], answer: str, inputs: Inputs) -> tuple[tuple[Drafted, ...], ...]:
    paragraphs = Reply.model_validate_json(answer).paragraphs[:_MOST_PARAGRAPHS] if answer else []
    judged = (
        tuple(_judged(each, facts, inputs) for each in paragraph.sentences[:_MOST_SENTENCES] if each.text.strip())
        for paragraph in paragraphs
    )
    if not (draft := tuple(filter(None, judged))):
        raise UserError("The model's reply held no draft. Ask again.")
    return draft


def offered_body(letter: Letter) -> list[tuple[Sentence, ...]]:
    """The draft, less what was refused, between the letter's own opening and farewell."""
    kept = (tuple(each.sentence for each in paragraph if each.verdict != "refused") for paragraph in letter.draft)
    return [*letter.body[:1], *kept, *letter.body[1:][-1:]]


def _judged(written: DraftSentence, facts: Mapping[str, PlacedFact], inputs: Inputs) -> Drafted:
    cited = [facts[alias] for alias in dict.fromkeys(written.fact_ids) if alias in facts]
    citations = tuple(Citation(id=placed.fact.id, text=placed.fact.text) for placed in cited)
    sentence = Sentence(claim=" ".join(written.text.split()), facts=citations)
    if not cited:
        return Drafted(sentence=sentence, verdict="refused", faults=("It cites no fact.",))
    check = check_line(sentence.claim, cited, inputs)
    if check.verdict == "supported" and len({placed.role.id for placed in cited}) > 1:
        return Drafted(sentence=sentence, verdict="check", faults=("It joins facts of several roles.",))
    return Drafted(sentence=sentence, verdict=check.verdict, faults=tuple(fault.detail for fault in check.faults))
