"""What rules can settle in an ask: named tools, degrees, licences, certificates, languages and years."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache

import pycountry

from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.match.holdings import holdings_of
from hermes_resume.engine.posting.years import years_named
from hermes_resume.engine.values.chronology import years_of_experience, years_spanned
from hermes_resume.engine.values.reading import CREDENTIALS, Qualification, SkillMention
from hermes_resume.engine.vocabulary import find_terms, implied_by, kind_of
from hermes_resume.engine.vocabulary.places.gazetteer import gazetteer, iso_rows, name_key
from hermes_resume.language.stems import stems
from hermes_resume.language.words import in_series
from pool.schema.inputs import Inputs

# The posting would take something else in its place.
OPEN_ENDED = re.compile(
    r"such as|e\.g|\b(?:like|similar|equivalent|comparable|other|etc|including|in lieu|obtain|eligible)\b",
    re.IGNORECASE,
)
# Everyone has used these and few list them, so their absence shows nothing.
_GO_WITHOUT_SAYING = {"Microsoft Office", "Word", "Excel", "PowerPoint", "Outlook", "Google Workspace", "English"}
_CREDENTIAL_STEMS = stems("degree diploma equivalent related field subject discipline higher accredited university")
_CREDENTIAL_STEMS |= stems(
    "college institution valid current active certification certificate certified license licence"
)
_PARTLY = re.compile(r"basic|beginner|elementary|conversational|intermediate|limited|\b[AB][12]\b", re.IGNORECASE)
_CAPITALISED = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)?")
# How many of an ask's topic words may go unaccounted for while it still counts as met.
_SPARE_WORDS = 2


@dataclass
class Exact:
    # The candidate's own words for what they hold, and the facts that name it.
    held: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    # Surely missing; and named, but neither shown nor surely missing.
    missing: list[str] = field(default_factory=list)
    unshown: list[str] = field(default_factory=list)
    is_met: bool = False
    # How many of its named things are held.
    shown: int = 0
    # One of them is a tool or a credential, and not only a practice.
    shows_a_name: bool = False
    wants_credential: bool = False
    # The level of a degree is held, but not in a subject that it names.
    in_other_subject: bool = False
    # The place that a licence must be from, where the one that is held doesn't name it.
    from_elsewhere: str = ""
    detail: str = ""


def check_exactly(ask: Qualification, inputs: Inputs, as_of: date) -> Exact:
    result, topic = Exact(), set(stems(gist(ask.quote)))
    for choices in _choices(ask.skills):
        if _check_choices(choices, ask, result, inputs, as_of):
            topic -= stems(" ".join(choice.quote for choice in choices))
    result.facts += _facts_naming(result.held, inputs) if result.shows_a_name and not result.wants_credential else []
    has_years = _check_years(ask, topic, result, inputs, as_of)
    if result.wants_credential and result.shown:
        fits = _fits_subject(ask, topic - _CREDENTIAL_STEMS, result)
    else:
        facts = (fact.text for *_, fact in inputs.placed_facts() if fact.id in result.facts)
        fits = len(topic - stems(" ".join([*result.held, *facts]))) <= (_SPARE_WORDS if result.shows_a_name else 0)
    result.is_met = bool(result.shown or has_years) and fits and has_years is not False
    result.is_met &= not (result.missing or result.unshown)
    return result


def _check_choices(choices: list[SkillMention], ask: Qualification, result: Exact, inputs: Inputs, as_of: date) -> bool:
    """Of terms where one is enough. Returns whether their words are accounted for."""
    first, holdings = choices[0], holdings_of(inputs, as_of)
    proofs = [holdings.proof(choice.name, choice.kind, ask.quote) for choice in choices]
    shown = [proof for proof in proofs if proof.standing != "gap"]
    result.facts += [fact for proof in shown for fact in proof.facts]
    if first.priority == "mentioned":
        return False
    label = in_series(list(dict.fromkeys(choice.name for choice in choices)), "or")
    is_barred = all(holdings.is_barred(choice.name) for choice in choices)
    if not shown and (first.priority, ask.priority) == ("preferred", "required"):
        return True
    if not shown and not is_barred and first.name == "English":
        # The evidence is written in it.
        result.held.append("A resume in English")
    if not shown and not is_barred and (first.kind == "practice" or first.name in _GO_WITHOUT_SAYING):
        return False
    result.wants_credential |= first.kind in CREDENTIALS
    if shown:
        result.shown += 1
        result.shows_a_name |= first.kind != "practice"
        own = _listed_by(inputs)
        result.held += [term for proof in shown for term in proof.terms if term in own or not proof.facts][:2]
        if is_language(first.name) and all(_PARTLY.search(term) for proof in shown for term in proof.terms):
            result.unshown.append(f"fluent {label}")
        result.unshown += [label] * all(proof.standing == "framed" for proof in shown)
    elif is_barred or all(_is_surely_missing(choice, ask.quote, inputs) for choice in choices):
        result.missing.append(label)
    else:
        result.unshown.append(label)
    return True


def _facts_naming(skills: list[str], inputs: Inputs) -> list[str]:
    """Someone who lists "Manhattan WMS" calls it "Manhattan" in a fact."""
    makers = {skill.split()[0] for skill in skills if " " in skill and skill.split()[0].istitle()}
    return [fact.id for *_, fact in inputs.placed_facts() if makers and not makers.isdisjoint(fact.text.split()[1:])]


def _listed_by(inputs: Inputs) -> set[str]:
    profile = inputs.profile
    skills = (skill for group in profile.skills.provable.values() for skill in group)
    credentials = (*(item.name for item in profile.certifications), *(item.degree for item in inputs.degrees))
    return {*skills, *credentials, *profile.credentials, *profile.languages}


def _choices(skills: Sequence[SkillMention]) -> Iterator[list[SkillMention]]:
    groups: dict[int | str, list[SkillMention]] = {}
    for skill in skills:
        groups.setdefault(skill.name if skill.group is None else skill.group, []).append(skill)
    return iter(groups.values())


def _is_surely_missing(skill: SkillMention, quote: str, inputs: Inputs) -> bool:
    profile = inputs.profile
    if skill.kind == "practice" or OPEN_ENDED.search(quote):
        return False
    if is_language(skill.name):
        return bool(profile.languages)
    if _is_degree(skill.name):
        # A degree whose level can't be read might be this one.
        degrees = [item.degree for item in inputs.degrees if item.degree]
        return bool(degrees) and all(any(_is_degree(span.name) for span in find_terms(name)) for name in degrees)
    # A name outside the vocabulary is only a guess at a tool. A kind or a suite of tools, as in "Learning management
    # systems", may be held under one product's name.
    last_word = skill.name.partition(" ")[2].rpartition(" ")[2]
    is_kind_of_tool = skill.kind == "tool" and (last_word.islower() or skill.quote.endswith("Suite"))
    return kind_of(skill.name) is not None and not is_kind_of_tool and bool(inputs.entries or profile.skills.provable)


def is_language(name: str) -> bool:
    return name in _languages()


@cache
def _languages() -> frozenset[str]:
    major = (spoken["name"] for spoken in iso_rows(pycountry.languages) if "alpha_2" in spoken)
    return frozenset({*major, "Mandarin", "Cantonese", "Greek", "Malay", "Swahili"})


def _is_degree(name: str) -> bool:
    return "High school diploma" in {name, *implied_by(name)}


def _fits_subject(ask: Qualification, subject: set[str], result: Exact) -> bool:
    """One of the subjects that it names is enough, but a licence must be from the place that it names."""
    held = " ".join(result.held)
    places = [name for name in _CAPITALISED.findall(ask.quote) for name in {name, *name.split()} if _is_place(name)]
    if places and not any(place in held for place in places):
        result.from_elsewhere = places[0]
        return False
    fits = not subject or not subject.isdisjoint(stems(held))
    names_subject = re.search(r"\bin (?!progress|good)|\bmajor", ask.quote) is not None
    result.in_other_subject = not fits and names_subject
    return fits or (not names_subject and len(subject) <= _SPARE_WORDS)


def _is_place(name: str) -> bool:
    return name_key(name) in gazetteer().states


def _check_years(ask: Qualification, rest: set[str], result: Exact, inputs: Inputs, as_of: date) -> bool | None:
    """None if it names no years. They are met by the roles whose titles, or whose facts, name what it is about."""
    if not (asked := years_named(ask.quote)):
        return None
    total = years_of_experience(inputs, as_of)
    if total is not None and asked > total + 1 and not OPEN_ENDED.search(ask.quote) and not result.wants_credential:
        result.missing.append(f"{asked} years of experience")
        result.detail = f"It asks for {asked} years, and the candidate has {total:g} in all."
        return False
    if not rest and not result.shown:
        result.held += [f"{total:g} years of experience"] if total and total >= asked else []
        return total is not None and total >= asked
    topic = stems(gist(ask.quote))
    roles = [
        role
        for entry in inputs.entries
        for role in entry.roles
        if entry.is_job
        and (topic & stems(f"{role.title} {entry.company}") or any(fact.id in result.facts for fact in role.facts))
    ]
    years = years_spanned(roles, as_of)
    if years >= asked:
        titles = list(dict.fromkeys(role.title for role in roles))
        result.held.insert(0, f"{years:.0f} years as {in_series(titles[:3], 'and')}")
    return years >= asked
