"""What a template left unfilled, moved to notes so that it can't print."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from hermes_resume.convert.converted import LOOSE_NOTES, Converted, Items
from hermes_resume.convert.words import LISTS
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.words import straighten, words_of
from pool.folder.uploads import taken_ids
from pool.schema.base import NO_EMPLOYER, NO_NAME, NO_PROJECT, NO_TITLE
from pool.schema.evidence import Entry, Role
from pool.schema.profile import Profile, Skills

_EXAMPLES = 3
_EXAMPLE_LENGTH = 60
_SURELY_DUMMY_TEXT = 4


def without_filler(converted: Converted) -> Converted:
    sieve = _Sieve()
    profile = _profile(converted.inputs.profile, sieve)
    entries = [_entry(entry, sieve) for entry in converted.inputs.entries]
    if not sieve.caught:
        return converted
    examples = ", ".join(f"“{text[:_EXAMPLE_LENGTH]}”" for text in list(sieve.caught)[:_EXAMPLES])
    hint = (
        f"Some text looks like a template's filler, such as {examples}. "
        f"It is kept in “{LOOSE_NOTES}”, which never prints. Put your own words in its place."
    )
    notes = [f"Template text: {text}" for text in sieve.caught]
    noted = _with_loose_notes(entries, notes, Items(taken_ids(converted.inputs)))
    inputs = converted.inputs.model_copy(update={"profile": profile, "entries": noted})
    return replace(converted, inputs=inputs, hints=(hint, *converted.hints))


def _is_filler(text: str) -> bool:
    """As in "[Your name]", "Describe your duties" and "Lorem ipsum"."""
    text = straighten(text)
    return bool(_pattern("stand_ins").fullmatch(text) or _pattern("advice").search(text)) or _is_dummy_text(text)


def _is_dummy_text(text: str) -> bool:
    """A few of its words aren't enough, as in "Built a lorem ipsum generator"."""
    said = words_of(text)
    latin = len(LISTS["latin"].intersection(said))
    return latin >= _SURELY_DUMMY_TEXT or (latin >= 2 and 2 * latin >= len(said))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """Any pattern of the list, as whole words in any case."""
    slots = "|".join(sorted(LISTS["slots"]))
    lists = tomllib.loads(Path(__file__).with_name("template_patterns.toml").read_text(encoding="utf-8"))
    either = "|".join(lists[name]).replace("<slots>", f"(?:{slots})")
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)


class _Sieve:
    def __init__(self) -> None:
        self.caught: dict[str, None] = {}

    def passes(self, text: str) -> bool:
        if _is_filler(text) or any(map(_is_filler, split_sentences(text))):
            self.caught[text] = None
        return text not in self.caught

    def text(self, text: str, otherwise: str = "") -> str:
        return text if self.passes(text) else otherwise

    def texts(self, texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(self.passes, texts))

    def keeps(self, name: str, *details: str) -> bool:
        """Details can't stand without the name that they belong to, so they go with it."""
        if not self.passes(name):
            self.caught |= dict.fromkeys(filter(None, details))
            return False
        return True


def _profile(profile: Profile, sieve: _Sieve) -> Profile:
    fields = ("headline", "summary", "email", "phone", "location")
    return profile.model_copy(
        update={
            "name": sieve.text(profile.name, NO_NAME),
            **{field: sieve.text(getattr(profile, field)) for field in fields},
            "links": sieve.texts(profile.links),
            "languages": sieve.texts(profile.languages),
            "skills": Skills(
                provable={
                    group: kept for group, skills in profile.skills.provable.items() if (kept := sieve.texts(skills))
                }
            ),
            "education": tuple(
                item.model_copy(update={"degree": sieve.text(item.degree), "dates": sieve.text(item.dates)})
                for item in profile.education
                if sieve.keeps(item.school, item.degree, item.dates)
            ),
            "certifications": tuple(
                item.model_copy(update={"issuer": sieve.text(item.issuer)})
                for item in profile.certifications
                if sieve.keeps(item.name, item.issuer)
            ),
        }
    )


def _entry(entry: Entry, sieve: _Sieve) -> Entry:
    return entry.model_copy(
        update={
            "company": sieve.text(entry.company, NO_EMPLOYER if entry.is_job else ""),
            "name": sieve.text(entry.name, NO_PROJECT),
            "url": sieve.text(entry.url),
            "roles": tuple(_role(role, sieve, NO_TITLE if entry.is_job else "") for role in entry.roles),
        }
    )


def _role(role: Role, sieve: _Sieve, no_title: str) -> Role:
    return role.model_copy(
        update={
            "title": sieve.text(role.title, no_title),
            "location": sieve.text(role.location),
            "skills": sieve.texts(role.skills),
            "facts": tuple(fact for fact in role.facts if sieve.passes(fact.text)),
        }
    )


def _with_loose_notes(entries: list[Entry], texts: list[str], items: Items) -> tuple[Entry, ...]:
    holder = next((entry for entry in entries if entry.name == LOOSE_NOTES), None)
    if holder is None:
        return (*entries, items.loose_notes(texts))
    role = holder.roles[0]
    role = role.model_copy(update={"notes": (*role.notes, *items.notes(holder.id, texts))})
    return tuple(entry.model_copy(update={"roles": (role,)}) if entry is holder else entry for entry in entries)
