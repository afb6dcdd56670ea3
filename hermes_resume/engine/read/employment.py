"""Full-time, part-time, contract and the like."""

from typing import get_args

from hermes_resume.engine.read.text import Finding, PostingText, field_sentence, load_wording
from pool.schema.profile import EmploymentType

_WORDING = load_wording("employment")
_TYPES: tuple[EmploymentType, ...] = get_args(EmploymentType)
_KEYWORDS = ("-time", " time", "fulltime", "contract", "internship", "temporary", "volunteer", "freelance", "seasonal")


def read_employment_type(title: str, text: PostingText) -> Finding[EmploymentType] | None:
    heading = field_sentence(title)
    if types := _types_in(_WORDING["occupation"].sub("", heading.lowered)):
        return _settle(types, title)
    types, quote = [], ""
    for sentence in text.mentioning(*_KEYWORDS):
        label = text.sentences[sentence.position - 1].lowered if sentence.position else ""
        words = f"{label} {sentence.lowered}" if label.endswith(":") and len(label) < 30 else sentence.lowered
        statement = _WORDING["statement"].search(words)
        if statement and (stated := _types_in(_WORDING["occupation"].sub("", statement[0]))):
            types += stated
            quote = quote or sentence.quote(*statement.span())
    return _settle(types, quote)


def _types_in(words: str) -> list[EmploymentType]:
    return [name for name in _TYPES if _WORDING[name].search(words)]


def _settle(types: list[EmploymentType], quote: str) -> Finding[EmploymentType] | None:
    """A full-time internship is an internship. Any other mixture may be a choice, and so rules nobody out."""
    for name in ("internship", "volunteer"):
        if name in types:
            return Finding(name, quote)
    return Finding(types[0], quote) if len(set(types)) == 1 else None
