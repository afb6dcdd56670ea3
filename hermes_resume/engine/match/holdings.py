"""All that one candidate can show for a skill."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from hermes_resume.engine.match.disclaimers import Disclaimers, disclaimers_of
from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.vocabulary import Kind, find_term, find_terms, kind_of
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


class Proof(NamedTuple):
    standing: Literal["provable", "framed", "gap"]
    terms: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()


class _Source(NamedTuple):
    """A fact, or a role's title or one of its listed skills, which have no id."""

    fact: str | None
    text: str
    disclaimers: Disclaimers


class _Sighting(NamedTuple):
    source: _Source
    written: str
    key: str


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
        self._credentials = [*valid, *profile.credentials, *(item.degree for item in profile.education if item.degree)]
        self._listed = self._index([*provable, *profile.languages, *self._credentials], self._barred | self._framed)
        self._listed_with_framing = self._index(list(skills.with_framing), self._barred)
        self._sources = list(_sources(inputs, naming))
        self._sightings = self._index_sources()
        own = [*provable, *skills.with_framing, *skills.never_claim, *valid, *expired]
        own += [text for term in inputs.policy.terms for text in (term.name, *term.aliases)]
        self.unlisted_terms = tuple(term for term in dict.fromkeys(own) if kind_of(term) is None)

    def proof(self, name: str, kind: Kind, context: str) -> Proof:
        key = self.key(name)
        if key in self._barred or key in self._lapsed:
            return Proof("gap")
        listed = self._listed.get(key) or self._credentials_named(name, kind)
        is_practice = kind == "practice"
        if not listed and is_practice and not self._barred.isdisjoint(self._naming.broader(name)):
            return Proof("gap")
        # A fact may name a credential that was only studied for, or that has lapsed since.
        if not listed and kind in {"certificate", "licence"}:
            return Proof("gap")
        seen = [
            sighting
            for sighting in self._seen(name)
            if not sighting.source.disclaimers.rule_out(name, context, self._naming, is_practice=is_practice)
        ]
        framed = self._listed_with_framing.get(key, [])
        if key not in self._framed and (listed or any(sighting.key not in self._framed for sighting in seen)):
            return _proof("provable", listed, seen)
        return _proof("framed", framed, seen) if framed or seen else Proof("gap")

    def _index(self, items: list[str], excluded: set[str]) -> dict[str, list[str]]:
        index = defaultdict(list)
        for item in items:
            if self.key(item) not in excluded | self._lapsed:
                for key in self._naming.shown_by(item):
                    index[key].append(item)
        return index

    def _credentials_in(self, text: str) -> set[str]:
        named = (span.name for span in find_terms(text) if span.kind in {"certificate", "licence"})
        return set(map(self.key, (text, *named)))

    def _credentials_named(self, name: str, kind: Kind) -> list[str]:
        """An unlisted certificate is held if the name of one that is held has all its words."""
        if kind != "certificate" or kind_of(name):
            return []
        words = set(self.key(name).split())
        return [held for held in self._credentials if words <= set(self.key(held).split())]

    def _index_sources(self) -> dict[str, list[_Sighting]]:
        index = defaultdict(list)
        for source in self._sources:
            for span in find_terms(source.text):
                key = self.key(span.name)
                if key not in self._barred and key not in source.disclaimers.keys and span.kind in {"tool", "practice"}:
                    for shown in self._naming.broader(span.name) | {key}:
                        index[shown].append(_Sighting(source, source.text[span.start : span.end], key))
                elif span.kind in {"certificate", "licence"}:
                    index[key].append(_Sighting(source, source.text[span.start : span.end], key))
        return index

    def _seen(self, name: str) -> Iterator[_Sighting]:
        key = self.key(name)
        yield from self._sightings.get(key, ())
        for spelling in self._naming.spellings(name):
            if kind_of(spelling) is None:
                for source in self._sources:
                    for start, end in find_term(source.text, spelling)[:1]:
                        yield _Sighting(source, source.text[start:end], key)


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


def _sources(inputs: Inputs, naming: Naming) -> Iterator[_Source]:
    for entry in inputs.entries:
        for role in entry.roles:
            disclaimers = disclaimers_of(role, naming)
            yield from (_Source(fact.id, fact.text, disclaimers) for fact in role.facts if not fact.hidden)
            yield from (_Source(None, text, disclaimers) for text in (*role.skills, _field_of(role.title)))


def _field_of(title: str) -> str:
    """A Data Scientist has done data science."""
    return " ".join(_FIELDS.get(word.lower(), word) for word in title.replace(",", " ,").split())


def _proof(standing: Literal["provable", "framed"], listed: list[str], seen: list[_Sighting]) -> Proof:
    terms = dict.fromkeys([*listed, *(sighting.written for sighting in seen)])
    facts = dict.fromkeys(sighting.source.fact for sighting in seen if sighting.source.fact)
    return Proof(standing, tuple(terms), tuple(facts))
