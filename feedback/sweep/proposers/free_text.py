"""With a model: remarks in free text become typed edits, lessons and questions."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from feedback.sweep.proposers.interface import DraftQuestion, FreeText, Idea, Study
from hermes_resume.engine.llm.privacy import personal_details
from hermes_resume.engine.values.model import Question
from hermes_resume.language.words import WORD, words_of
from pool.edits import AddLesson, AddToProfile, Edit
from pool.schema.base import one_line
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs

PROMPT_VERSION = 1
_INSTRUCTIONS = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
_LONGEST_REMARK = 1000
_LONGEST_SUGGESTION = 300
# A remark that shares this many words in a row with private text is quoting it.
_QUOTED_WORDS = 4
_PROFILE_LISTS = {
    "want_role": ("target_roles", "Add “{}” to the roles wanted."),
    "exclude_role": ("excluded_roles", "Rule out work as “{}”."),
    "want_place": ("search.places", "Also look for jobs in {}."),
}
_LESSONS = {
    "instruction": "Follow “{}”",
    "avoid_phrase": "Never write “{}”",
    "prefer_fact": "Use “{}”",
    "avoid_fact": "Leave out “{}”",
}


class Suggestion(BaseModel):
    kind: Literal[
        "instruction",
        "avoid_phrase",
        "prefer_fact",
        "avoid_fact",
        "want_role",
        "exclude_role",
        "want_place",
        "question",
    ]
    text: str
    role: str
    remarks: list[str]


class Suggestions(BaseModel):
    suggestions: list[Suggestion]


def from_free_text(study: Study) -> Iterator[Idea | DraftQuestion]:
    if not study.model or not study.remarks:
        return
    remarks = {f"r{number}": remark for number, remark in enumerate(study.remarks, 1)}
    facts = _sendable_facts(study)
    call = study.model.ask(_question(study.inputs, remarks, facts))
    for suggestion in Suggestions.model_validate_json(call.answer).suggestions:
        behind = tuple(dict.fromkeys(remarks[alias].id for alias in suggestion.remarks if alias in remarks))
        text = one_line(suggestion.text)
        if not behind or not 0 < len(text) <= _LONGEST_SUGGESTION:
            continue
        if suggestion.kind == "question":
            yield DraftQuestion(text, f"remark:{min(behind)}", "evidence", remarks=behind)
        elif not _is_sought_already(suggestion, study.inputs) and (drafted := _edit(suggestion, text, facts)):
            summary, edit = drafted
            if expected := _expected(edit, len(behind), study):
                yield Idea(summary, (edit,), expected, remarks=behind)


def censor(inputs: Inputs) -> Callable[[str], str]:
    """A function that takes out contact details, and whatever quotes a note or a hidden fact."""
    personal = personal_details(inputs.profile)
    hidden = [placed.fact for placed in inputs.placed_facts() if placed.fact.hidden] + list(inputs.tombstones)
    private = [note.text for entry in inputs.entries for role in entry.roles for note in role.notes]
    private += [text for fact in hidden for text in (fact.text, fact.wording) if text]
    quotes = {run for text in private for run in _runs(words_of(text))}
    lengths = {len(quote) for quote in quotes}

    def censored(text: str) -> str:
        found = list(WORD.finditer(text))
        words = [word[0].casefold() for word in found]
        spans = (range(start, start + length) for start in range(len(words)) for length in lengths)
        quoted = (span for span in spans if span.stop <= len(words) and tuple(words[span.start : span.stop]) in quotes)
        starts = {found[position].start() for span in quoted for position in span}
        return personal.sub("…", WORD.sub(lambda word: "…" if word.start() in starts else word[0], text))

    return censored


def _runs(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    for start in range(max(len(words) - _QUOTED_WORDS + 1, bool(words))):
        yield tuple(words[start : start + _QUOTED_WORDS])


def _sendable_facts(study: Study) -> dict[str, Fact]:
    """By the short ids that the question gives them."""
    personal = personal_details(study.inputs.profile)
    seen = {fact for remark in study.remarks for fact in (*remark.printed, *remark.runners_up)}
    facts = (placed.fact for placed in study.inputs.placed_facts() if placed.fact.id in seen)
    sendable = (fact for fact in facts if not fact.hidden and not personal.search(fact.text))
    return {f"f{number}": fact for number, fact in enumerate(sendable, 1)}


def _question(inputs: Inputs, remarks: Mapping[str, FreeText], facts: Mapping[str, Fact]) -> Question:
    censored = censor(inputs)
    data = {
        "remarks": [
            {
                "id": alias,
                "text": censored(remark.comment)[:_LONGEST_REMARK],
                "rating_out_of_5": remark.rating,
                "job": censored(remark.job_title),
                "printed": [key for key, fact in facts.items() if fact.id in remark.printed],
            }
            for alias, remark in remarks.items()
        ],
        "facts": {alias: fact.text for alias, fact in facts.items()},
        "roles": [censored(role) for role in inputs.profile.target_roles],
        "lessons": [
            censored(lesson.text) for lesson in inputs.policy.lessons if lesson.is_about_style and not lesson.retired
        ],
    }
    return Question("suggest", PROMPT_VERSION, _INSTRUCTIONS, json.dumps(data, ensure_ascii=False), Suggestions)


def _is_sought_already(suggestion: Suggestion, inputs: Inputs) -> bool:
    """Whether every role or place is wanted already. An empty list means any, so adding one would exclude the rest."""
    limits = {"want_role": inputs.profile.target_roles, "want_place": inputs.profile.search.places}
    return limits.get(suggestion.kind) == ()


def _edit(suggestion: Suggestion, text: str, facts: Mapping[str, Fact]) -> tuple[str, Edit] | None:
    if suggestion.kind in _PROFILE_LISTS:
        field, summary = _PROFILE_LISTS[suggestion.kind]
        return summary.format(text), AddToProfile(field=field, value=text)
    content = {"text": text}
    if suggestion.kind.endswith("_fact"):
        if text not in facts:
            return None
        content, text = {"fact": facts[text].id}, facts[text].text
    role = one_line(suggestion.role)
    lesson = {"kind": suggestion.kind, "when": {"roles": [role] if role else []}, **content}
    try:
        edit = AddLesson.model_validate({"lesson": lesson})
    except ValidationError:
        return None
    return f"{_LESSONS[suggestion.kind].format(text)} for {f'{role} jobs' if role else 'every job'}.", edit


def _expected(edit: Edit, remarks: int, study: Study) -> str:
    """Empty if the edit can't be made."""
    answers = f"Answers {remarks} remark{'s' * (remarks > 1)}."
    if isinstance(edit, AddLesson) and edit.lesson.text:
        return f"{answers} It guides the model's wording, so its effect isn't measured yet."
    effect = study.scorer.effect([edit])
    return f"{answers} {effect.sentence}" if effect else ""
