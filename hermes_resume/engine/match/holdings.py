"""All that one candidate can show for a skill."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.match.sightings import Sighting, Sightings
from hermes_resume.engine.values.matching import SkillStatus
from hermes_resume.engine.values.reading import CREDENTIALS, Kind
from hermes_resume.engine.vocabulary import find_terms, kind_of
from pool.schema.inputs import Inputs
from pool.schema.profile import Education

_UNFINISHED = re.compile(
    r"\b(?:in progress|expected|anticipated|candidate|pending|scheduled|studying|coursework|incomplete|unfinished|ABD"
    r"|not (?:yet|completed|finished)|expired|lapsed|inactive)\b",
    re.IGNORECASE,
)
_LEVEL_BY_INITIAL = {"A": "Associate degree", "B": "Bachelor's degree", "M": "Master's degree"}
_INITIALS = re.compile(r"[ABM](?:(?:\.[A-Z]){1,3}\.?|[AS])")


class SkillProof(NamedTuple):
    standing: SkillStatus
    terms: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()


class Holdings:
    def __init__(self, inputs: Inputs, as_of: date) -> None:
        profile, skills = inputs.profile, inputs.profile.skills
        self._naming = naming = Naming(inputs.policy.terms)
        self.key = naming.key
        self._barred = set(map(self.key, skills.never_claim))
        self._framed = set(map(self.key, skills.with_framing))
        valid = [item.name for item in profile.certifications if item.is_valid_on(as_of)]
        expired = [item.name for item in profile.certifications if not item.is_valid_on(as_of)]
        self._lapsed = {key for name in expired for key in self._credentials_in(name)}
        self._lapsed -= {key for name in valid for key in naming.shown_by(name)}
        provable = [skill for group in skills.provable.values() for skill in group]
        schooling = [item for item in inputs.degrees if item.degree.strip() and not _UNFINISHED.search(item.degree)]
        degrees = [item.degree for item in schooling]
        self._certificates = [name for name in (*valid, *profile.credentials) if not _UNFINISHED.search(name)]
        listed = [*provable, *profile.languages, *self._certificates, *degrees]
        self._listed = self._index(listed, self._barred | self._framed)
        for item in schooling:
            for level in _levels_of(item):
                self._list(item.degree, {self.key(level), *naming.broader(level)})
        for name in self._certificates:
            if self.key(name) not in self._barred | self._framed:
                self._list(name, set(map(self.key, _certified_in(name))))
        self._listed_with_framing = self._index(list(skills.with_framing), self._barred)
        self._sightings = Sightings(inputs, naming)
        own = [*provable, *skills.with_framing, *skills.never_claim, *valid, *expired]
        own += [text for term in inputs.policy.terms for text in (term.name, *term.aliases)]
        self.unlisted_terms = tuple(term for term in dict.fromkeys(own) if kind_of(term) is None)

    def is_barred(self, name: str) -> bool:
        return self.key(name) in self._barred

    def proof(self, name: str, kind: Kind, context: str) -> SkillProof:
        key = self.key(name)
        if key in self._barred or key in self._lapsed:
            return SkillProof("gap")
        listed = self._listed.get(key) or self._credentials_named(name, kind)
        is_practice = kind == "practice"
        if not listed and is_practice and not self._barred.isdisjoint(self._naming.broader(name)):
            return SkillProof("gap")
        # A fact may name a credential that was only studied for, or that has lapsed since.
        if not listed and kind in CREDENTIALS:
            return SkillProof("gap")
        sightings = list(self._sightings.of(name))
        ruling_out = {
            disclaimers
            for disclaimers in {sighting.source.disclaimers for sighting in sightings}
            if disclaimers.rule_out(name, context, self._naming, is_practice=is_practice)
        }
        seen = [sighting for sighting in sightings if sighting.source.disclaimers not in ruling_out]
        framed = self._listed_with_framing.get(key, [])
        if key not in self._framed and (listed or not all(sighting.is_framed for sighting in seen)):
            return _proof("provable", listed, seen)
        return _proof("framed", framed, seen) if framed or seen else SkillProof("gap")

    def _index(self, items: list[str], excluded: set[str]) -> dict[str, list[str]]:
        index = defaultdict(list)
        for item in items:
            if self.key(item) not in excluded | self._lapsed:
                for key in self._naming.shown_by(item):
                    index[key].append(item)
        return index

    def _list(self, item: str, keys: set[str]) -> None:
        for key in keys:
            self._listed.setdefault(key, []).append(item)

    def _credentials_in(self, text: str) -> set[str]:
        named = (span.name for span in find_terms(text) if span.kind in CREDENTIALS)
        return set(map(self.key, (text, *named)))

    def _credentials_named(self, name: str, kind: Kind) -> list[str]:
        """An unlisted certificate is held if the name of one that is held has all its words."""
        if kind != "certificate" or kind_of(name):
            return []
        words = set(self.key(name).split()) - {"certification"}
        return [held for held in self._certificates if words <= set(self.key(held).split())]


def _levels_of(item: Education) -> Iterator[str]:
    """In a posting "MS Statistics" could be software, and "Diploma" anything. In a list of schooling they can't."""
    first = item.degree.split()[0].rstrip(",")
    yield from (name for name in (first, f"{first} degree") if kind_of(name) == "certificate")
    if _INITIALS.fullmatch(first):
        yield _LEVEL_BY_INITIAL[first[0]]
    if "high school" in item.school.lower() and "diploma" in item.degree.lower():
        yield "High school diploma"


def _certified_in(certificate: str) -> list[str]:
    """A certificate that names a skill certifies it: "Forklift Train the Trainer" is a forklift certification."""
    names = (f"{span.name} certification" for span in find_terms(certificate) if span.kind not in CREDENTIALS)
    return [name for name in names if kind_of(name) != "licence"]


def holdings_of(inputs: Inputs, as_of: date) -> Holdings:
    return _cached_holdings(_Same(inputs), as_of)


class _Same:
    """Inputs are frozen but hold dicts, so they can't be hashed. A batch passes the same object each time."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs

    def __hash__(self) -> int:
        return id(self.inputs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.inputs is self.inputs


@lru_cache(maxsize=8)
def _cached_holdings(same: _Same, as_of: date) -> Holdings:
    return Holdings(same.inputs, as_of)


def _proof(standing: SkillStatus, listed: list[str], seen: list[Sighting]) -> SkillProof:
    terms = dict.fromkeys([*listed, *(sighting.written for sighting in seen)])
    facts = dict.fromkeys(sighting.source.fact for sighting in seen if sighting.source.fact)
    return SkillProof(standing, tuple(terms), tuple(facts))
