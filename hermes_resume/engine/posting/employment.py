"""Full-time, part-time, contract and the like."""

import re
from collections.abc import Iterator
from typing import get_args

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.statements import Statement, statement_at
from hermes_resume.engine.posting.text import Finding, PostingText, Sentence, field_sentence
from pool.schema.profile import EmploymentType

_PATTERNS = Patterns("employment")
_TYPES: tuple[EmploymentType, ...] = get_args(EmploymentType)
_KEYWORDS = ("-time", " time", "fulltime", "contract", "internship", "temporary", "volunteer", "freelance", "seasonal")


def read_employment_type(title: str, text: PostingText) -> Finding[EmploymentType] | None:
    """A full-time internship is an internship. Any other mixture may be a choice, and so rules nobody out."""
    in_title = list(_types_in(field_sentence(title), 0, len(title)))
    said = in_title + [found for sentence in text.mentioning(*_KEYWORDS) for found in _stated(sentence, text)]
    affirmed = [(name, found) for name, found in said if found.stance in ("plain", "unclear")]
    if not affirmed:
        return None
    affirmed.sort(key=lambda pair: (pair[0] not in ("internship", "volunteer"), pair[0] == "full_time"))
    name, first = affirmed[0]
    rivals = [found for other, found in affirmed if other != name]
    if name in ("internship", "volunteer"):
        rivals = []
    elif any(found.sentence == first.sentence for found in rivals):
        return None
    elif in_title and name in ("contract", "temporary"):
        # Such a job has full-time hours too.
        rivals = []
    rivals += [found for other, found in said if other == name and found.stance == "denied"]
    if all(found.stance == "unclear" for other, found in affirmed if other == name):
        rivals.append(first)
    return Finding(name, first.quote, rivals[0].quote if rivals else "")


def _stated(sentence: Sentence, text: PostingText) -> Iterator[tuple[EmploymentType, Statement]]:
    label = text.sentences[sentence.position - 1].lowered if sentence.position else ""
    label = f"{label} " if label.endswith(":") and len(label) < 30 else ""
    if match := _PATTERNS["statement"].search(label + sentence.lowered) or _PATTERNS["tags"].search(sentence.lowered):
        shift = len(match.string) - len(sentence.lowered)
        # What follows may offer another type: "This is a part-time job, with full-time hours if you want them".
        for name, found in _types_in(sentence, max(0, match.start() - shift), len(sentence.lowered)):
            if found.span[0] < match.end() - shift or name == "full_time":
                yield name, found


def _types_in(sentence: Sentence, start: int, end: int) -> Iterator[tuple[EmploymentType, Statement]]:
    words = re.sub(_PATTERNS["occupation"], lambda match: " " * len(match[0]), sentence.lowered)
    for name in _TYPES:
        if match := _PATTERNS[name].search(words, start, end):
            yield name, statement_at(sentence, match.span())
