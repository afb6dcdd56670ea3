"""Grouping the feedback that says the same thing about several jobs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from feedback.evaluation.judging.scenario import Scenario
from feedback.reviews.remedies import Remedy, exclusions, remedies_for
from hermes_resume.engine.posting.level import title_level
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.vocabulary import canonical
from hermes_resume.engine.vocabulary.titles import (
    names_a_profession,
    names_an_occupation,
    title_matches,
    titles_are_close,
)
from pool.edits import SetPolicy
from pool.schema.inputs import Inputs

Kind = Literal["role", "wrong_skip", "wrong_pass", "prefer_fact", "avoid_fact", "gap"]

# Once is an accident. Most jobs ask for something that the candidate lacks, so a gap must come up more often.
_ENOUGH = 2
_ENOUGH_FOR_A_GAP = 3
_LONGEST_ROLE = 3
_TITLE_BREAK = re.compile(r"[,;:/|()\[\]–—&]| -|- |(?<!\S)(?:and|or|of|for|to|in|at|with)(?!\S)", re.IGNORECASE)
_ROLE_RULES = {"role", "score"}
_SENTENCES_FOR_ONE = {"role": "A wanted {} job is skipped.", "wrong_skip": "A wanted job is skipped. A way out: {}"}
_SENTENCES = {
    "role": "{} wanted {} jobs are skipped.",
    "wrong_skip": "{} wanted jobs are skipped by the same rule. A way out: {}",
    "wrong_pass": "{} unwanted jobs pass. A way out: {}",
    "prefer_fact": "On {} jobs, reviewers asked for “{}”",
    "avoid_fact": "On {} jobs, reviewers didn't want “{}”",
    "gap": "{} wanted jobs require {}, which is a gap.",
}


class Repeat(NamedTuple):
    kind: Kind
    # A role, a remedy's label, a fact's id or a skill.
    subject: str
    scenarios: tuple[str, ...]
    # For a wrong decision, the edits that might put it right.
    remedy: Remedy | None = None

    def in_words(self, inputs: Inputs) -> str:
        if len(self.scenarios) == 1:
            return _SENTENCES_FOR_ONE[self.kind].format(self.subject)
        placed = inputs.find_fact(self.subject) if self.kind.endswith("_fact") else None
        return _SENTENCES[self.kind].format(len(self.scenarios), placed.fact.text if placed else self.subject)


def find_repeats(inputs: Inputs, scenarios: Sequence[Scenario], reports: Mapping[str, Report]) -> list[Repeat]:
    """Most frequent first. `reports` are on `inputs`, so what has been put right since doesn't count."""
    groups: dict[tuple[Kind, str], dict[str, None]] = defaultdict(dict)
    remedies = {}
    unwanted_titles = {}
    for scenario in scenarios:
        report = reports[scenario.id]
        subjects = list(_about_the_resume(scenario, report, inputs))
        for kind, remedy in _about_the_decision(scenario, report, inputs):
            remedies[remedy.label] = remedy
            subjects.append((kind, remedy.label))
        for subject in subjects:
            groups[subject][scenario.id] = None
        if title := _title_held_against(scenario, report, inputs):
            unwanted_titles[scenario.id] = title
    found = [Repeat(kind, subject, tuple(ids), remedies.get(subject)) for (kind, subject), ids in groups.items()]
    found += _roles(unwanted_titles)
    return sorted((one for one in found if _is_enough(one, reports)), key=lambda repeat: -len(repeat.scenarios))


def _is_enough(repeat: Repeat, reports: Mapping[str, Report]) -> bool:
    if len(repeat.scenarios) >= (_ENOUGH_FOR_A_GAP if repeat.kind == "gap" else _ENOUGH):
        return True
    # Jobs in a small field come too seldom to wait for a second one, so a role or a place that is missing counts once.
    screening = reports[repeat.scenarios[0]].screening
    assert screening is not None
    rules = {reason.rule for reason in screening.reasons} - {"score"}
    return (repeat.kind, rules) in (("role", {"role"}), ("wrong_skip", {"place"}))


def _about_the_decision(scenario: Scenario, report: Report, inputs: Inputs) -> Iterator[tuple[Kind, Remedy]]:
    assert report.screening is not None
    if report.screening.decision == scenario.expect.decision:
        return
    kind: Kind = "wrong_skip" if report.screening.decision == "skip" else "wrong_pass"
    if kind == "wrong_skip":
        reasons = (reason for reason in report.screening.reasons if reason.rule != "role")
        remedies = [remedy for reason in reasons for remedy in remedies_for(reason, inputs)]
    else:
        remedies = list(exclusions(report, inputs))
    # A threshold is better found from all the scenarios than from those that it got wrong.
    yield from ((kind, remedy) for remedy in remedies if not isinstance(remedy.edits[0], SetPolicy))


def _about_the_resume(scenario: Scenario, report: Report, inputs: Inputs) -> Iterator[tuple[Kind, str]]:
    if scenario.expect.decision == "skip":
        return
    yield from (("prefer_fact", fact) for fact in scenario.expect.shows)
    yield from (("avoid_fact", fact) for fact in scenario.expect.omits)
    disowned = {canonical(skill).casefold() for skill in inputs.profile.skills.never_claim}
    for wanted in report.requirements:
        if (wanted.priority, wanted.standing) == ("required", "gap"):
            yield from (("gap", name) for name in wanted.names if canonical(name).casefold() not in disowned)


def _title_held_against(scenario: Scenario, report: Report, inputs: Inputs) -> str:
    """The title of a wrongly skipped job, if it matches no wanted role and that counted against it."""
    assert report.screening is not None
    assert report.reading is not None
    title, targets = report.reading.title, inputs.profile.target_roles
    if scenario.expect.decision == "skip" or _ROLE_RULES.isdisjoint(reason.rule for reason in report.screening.reasons):
        return ""
    return title if targets and not any(title_matches(title, role) for role in targets) else ""


def _roles(titles: Mapping[str, str]) -> Iterator[Repeat]:
    """The roles to add for these titles, taking first the one that covers the most, and of those the narrowest.

    Adding a role also admits similar titles, so those get no role of their own in this sweep.
    """
    names = sorted({name for title in titles.values() for name in _role_names(title)})
    covers = {name: {key for key, title in titles.items() if title_matches(title, name)} for name in names}

    def merit(name: str) -> tuple[bool, int, int]:
        # A job that is only called "Engineer" must not stand for all the engineers.
        return " " in name or names_a_profession(name), len(covers[name]), len(name.split())

    while covers := {name: keys for name, keys in covers.items() if keys}:
        best = max(covers, key=merit)
        taken = covers.pop(best)
        yield Repeat("role", best, tuple(sorted(taken)))
        neighbours = {key for key, title in titles.items() if titles_are_close(title, best)}
        covers = {name: keys - taken - neighbours for name, keys in covers.items()}


def _role_names(title: str) -> Iterator[str]:
    """ "Senior Pricing Data Analyst II" gives "Data Analyst" and "Pricing Data Analyst". "Analyst" is too broad."""
    for phrase in _TITLE_BREAK.split(title):
        words = phrase.split()
        for end, word in enumerate(words, 1):
            if not names_an_occupation(word):
                continue
            if word == title or names_a_profession(word):
                yield word
            for start in range(max(0, end - _LONGEST_ROLE), end - 1):
                name = " ".join(words[start:end])
                starts_with_a_level = title_level(f"{words[start]} {word}") and not title_level(word)
                # "Certified Engineer" would match every engineer.
                is_too_broad = title_matches(word, name) and not names_a_profession(word)
                if not starts_with_a_level and not is_too_broad:
                    yield name
