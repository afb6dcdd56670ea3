"""What a role's "cannot prove" notes rule out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.vocabulary import find_term, find_terms
from pool.schema.evidence import Role

_LABEL = re.compile(r"^\W*(?:i )?can(?:not|'t|’t) prove\W*", re.IGNORECASE)
_REMARK = re.compile(r"\([^()]*\)")
_SEPARATOR = re.compile(r"[,;/]|\.(?: |$)| (?:and|or|nor) ")
# Words that don't narrow a skill: "any C# development" is all of C#, and "Kubernetes administration" is not Kubernetes.
_PADDING = re.compile(
    r"\b(?:any|anything|all|real|much|with|in|of|use|using|work|experience|development|programming|skills?|knowledge"
    r"|expertise|hands-on|that I (?:know|used|wrote)|writing|coding)\b",
    re.IGNORECASE,
)


class Disclaimers(NamedTuple):
    keys: frozenset[str]
    phrases: tuple[str, ...]

    def rule_out(self, name: str, context: str, naming: Naming, *, is_practice: bool) -> bool:
        """A skill that is named, a practice within one that is named, or one asked for in the very words disclaimed."""
        if not self.phrases:
            return False
        if naming.key(name) in self.keys or (is_practice and not self.keys.isdisjoint(naming.broader(name))):
            return True
        lowered = context.lower()
        return any(phrase.lower() in lowered and find_term(phrase, name) for phrase in self.phrases)


def disclaimers_of(role: Role, naming: Naming) -> Disclaimers:
    notes = (_REMARK.sub("", _LABEL.sub("", note.text)) for note in role.notes if note.kind == "cannot_prove")
    phrases = tuple(phrase for note in notes for part in _parts(note) if (phrase := part.strip()))
    bare = (" ".join(_PADDING.sub("", phrase).split()) for phrase in phrases)
    return Disclaimers(frozenset(map(naming.key, filter(None, (*phrases, *bare)))), phrases)


def _parts(note: str) -> Iterator[str]:
    """ "Java/Scala" is two things, and "CI/CD" or "labor and delivery" one."""
    inside_terms = {position for span in find_terms(note) for position in range(span.start, span.end)}
    start = 0
    for separator in _SEPARATOR.finditer(note):
        if separator.start() not in inside_terms:
            yield note[start : separator.start()]
            start = separator.end()
    yield note[start:]
