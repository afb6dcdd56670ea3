"""Where a candidate's pool names each skill, directly or through a narrower one."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from hermes_resume.engine.match.disclaimers import Disclaimers, disclaimers_of
from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.values.reading import CREDENTIALS
from hermes_resume.engine.vocabulary import find_term, find_terms, kind_of
from hermes_resume.language.stems import stems
from pool.schema.inputs import Inputs

_FIELDS = {
    "accountant": "accounting",
    "administrator": "administration",
    "analyst": "analysis",
    "designer": "design",
    "developer": "development",
    "engineer": "engineering",
    "manager": "management",
    "nurse": "nursing",
    "recruiter": "recruiting",
    "scientist": "science",
    "teacher": "teaching",
    "writer": "writing",
}
_DENIED = re.compile(
    r"\b(?:(?:never|not|\w+n['’]t) (?:yet )?(?:use|used|touch|touched|write|wrote|written|work with|worked with)"
    r"|without(?: using| any)?|with no|no experience (?:with|in|of)|instead of|rather than) (?:[\w+#.]+ n?or )?$",
    re.IGNORECASE,
)
_REACH = 60


class Source(NamedTuple):
    """A fact, or a role's title or one of its listed skills, which have no id."""

    fact: str | None
    text: str
    disclaimers: Disclaimers


class Sighting(NamedTuple):
    source: Source
    written: str
    # It shows the skill only by way of one under `with_framing`.
    is_framed: bool


class Sightings:
    def __init__(self, inputs: Inputs, naming: Naming) -> None:
        skills = inputs.profile.skills
        self._naming = naming
        self._barred = {naming.key(skill): skill for skill in skills.never_claim}
        self._framed = {naming.key(skill): skill for skill in skills.with_framing}
        self._stories = {naming.key(skill): story for skill, story in skills.with_framing.items()}
        self._sources = list(_sources(inputs, naming))
        self._by_key: dict[str, list[Sighting]] = defaultdict(list)
        for source in self._sources:
            for span in find_terms(source.text):
                if self._counts(source, span.name, span.start):
                    self._add(source, span.name, source.text[span.start : span.end])

    def of(self, name: str) -> Iterator[Sighting]:
        key = self._naming.key(name)
        yield from self._by_key.get(key, ())
        for spelling in self._naming.spellings(name):
            if kind_of(spelling) is None:
                for source in self._sources:
                    for start, end in find_term(source.text, spelling)[:1]:
                        if self._counts(source, spelling, start):
                            yield Sighting(source, source.text[start:end], key in self._framed)

    def _counts(self, source: Source, name: str, start: int) -> bool:
        key = self._naming.key(name)
        if key in source.disclaimers.keys or _DENIED.search(source.text[max(0, start - _REACH) : start]):
            return False
        return key not in self._framed or frames(source.text, self._framed[key], self._stories[key])

    def _add(self, source: Source, name: str, written: str) -> None:
        key = self._naming.key(name)
        is_credential = kind_of(name) in CREDENTIALS
        shown = {key} if is_credential else {key} | self._naming.broader(name)
        framed = self._reached_through(shown, self._framed)
        for skill in shown - self._reached_through(shown, self._barred):
            self._by_key[skill].append(Sighting(source, written, skill in framed))

    def _reached_through(self, shown: set[str], limited: dict[str, str]) -> set[str]:
        """A limit on Kubernetes also holds for container orchestration, where EKS shows both."""
        keys = shown & limited.keys()
        return keys.union(*(self._naming.broader(limited[key]) for key in keys))


def frames(text: str, skill: str, framing: str) -> bool:
    """Whether the text tells the story that the framing tells."""
    story = stems(framing) - stems(skill)
    return len(story & stems(text)) >= min(2, ceil(len(story) / 3))


def _sources(inputs: Inputs, naming: Naming) -> Iterator[Source]:
    for entry in inputs.entries:
        for role in entry.roles:
            disclaimers = disclaimers_of(role, naming)
            yield from (Source(fact.id, fact.text, disclaimers) for fact in role.facts if not fact.hidden)
            yield from (Source(None, text, disclaimers) for text in (*role.skills, _field_of(role.title)))


def _field_of(title: str) -> str:
    """A Data Scientist has done data science."""
    return " ".join(_FIELDS.get(word.lower(), word) for word in title.replace(",", " ,").split())
