"""For each screening rule, the edits that might stop it skipping a job, or make it skip one. Narrowest first."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.vocabulary.places import country_name
from pool.edits import AddToProfile, Edit, RemoveFromProfile, SetPolicy, SetProfile
from pool.schema.inputs import Inputs


class Remedy(NamedTuple):
    label: str
    edits: tuple[Edit, ...]


def _add(label: str, field: str, value: Any) -> Remedy:
    return Remedy(label, (AddToProfile(field=field, value=value),))


def _remove(label: str, field: str, value: Any) -> Remedy:
    return Remedy(label, (RemoveFromProfile(field=field, value=value),))


def _set(label: str, field: str, value: Any) -> Remedy:
    return Remedy(label, (SetProfile(field=field, value=value),))


def _tune(label: str, field: str, value: Any) -> Remedy:
    return Remedy(label, (SetPolicy(field=f"screening.{field}", value=value),))


# The rules that are lifted by putting their subject on a list of the profile, or taking it off.
_LIST_RULES = {
    "place": (_add, "Also look for jobs in {}.", "search.places"),
    "workplace": (_add, "Also look for {} jobs.", "search.workplaces"),
    "employment_type": (_add, "Also look for {} jobs.", "search.employment_types"),
    "role": (_add, "Add “{}” to the roles wanted.", "target_roles"),
    "level": (_add, "Also look for jobs at {} level.", "seniority"),
    "excluded_role": (_remove, "Stop ruling out work as {}.", "excluded_roles"),
    "excluded_company": (_remove, "Stop ruling out {}.", "excluded_companies"),
    "excluded_industry": (_remove, "Stop ruling out {}.", "excluded_industries"),
}


def remedies_for(reason: Reason, inputs: Inputs) -> list[Remedy]:
    subject = reason.subject
    if not subject:
        return []
    if reason.rule in _LIST_RULES:
        change, label, field = _LIST_RULES[reason.rule]
        return [change(label.format(subject.replace("_", "-")), field, subject)]
    return [*_eligibility(reason.rule, subject, inputs), *_thresholds(reason.rule, subject, inputs)]


def _eligibility(rule: str, subject: str, inputs: Inputs) -> Iterator[Remedy]:
    match rule:
        case "country":
            yield _add(f"Also look for jobs in {country_name(subject)}.", "search.countries", subject)
        case "sponsorship":
            label = f"The candidate may work in {country_name(subject)} with no sponsor."
            if subject in inputs.profile.authorization.needs_sponsorship_in:
                yield _remove(label, "authorization.needs_sponsorship_in", subject)
            else:
                yield _add(label, "authorization.may_work_in", subject)
        case "citizenship":
            yield _add(f"The candidate is a citizen of {country_name(subject)}.", "authorization.citizen_of", subject)
        case "clearance":
            holds = "holds an active" if subject == "active" else "can obtain a"
            yield _set(f"The candidate {holds} security clearance.", "authorization.clearance", subject)
        case "language":
            yield _add(f"The candidate speaks {subject}.", "languages", subject)
        case "core_skill":
            others = [*inputs.profile.skills.provable.get("Other", ()), subject]
            yield _set(f"The candidate can prove {subject}: list it as a skill.", "skills.provable.Other", others)
        case "licence":
            yield _add(f"The candidate holds a current {subject} licence.", "certifications", {"name": subject})


def _thresholds(rule: str, subject: str, inputs: Inputs) -> Iterator[Remedy]:
    match rule:
        case "pay":
            yield _set(f"Lower the minimum salary to {int(subject):,}.", "minimum_salary", int(subject))
        case "years":
            short = int(subject) - (inputs.profile.years_of_experience or 0)
            yield _tune(
                f"Allow jobs that ask for {short:g} more years than the candidate has.", "years_tolerance", short
            )
        case "must_haves":
            share = float(subject)
            yield _tune(f"Pass jobs where {share:.0%} of the required skills can be shown.", "min_must_haves", share)
        case "score":
            yield _tune(f"Lower the score that passes to {subject}.", "pass_score", int(subject))


def exclusions(report: Report, inputs: Inputs) -> Iterator[Remedy]:
    """Ways in which a posting that passed might be skipped."""
    reading, screening, profile = report.reading, report.screening, inputs.profile
    assert reading is not None
    assert screening is not None
    if reading.company:
        yield _add(f"Rule out jobs at {reading.company}.", "excluded_companies", reading.company)
    if reading.title:
        yield _add(f"Rule out work as “{reading.title}”.", "excluded_roles", reading.title)
    if reading.level in profile.seniority:
        yield _remove(f"Stop looking for jobs at {reading.level} level.", "seniority", reading.level)
    if reading.workplace != "unstated":
        sought = profile.search.workplaces or ("remote", "hybrid", "onsite")
        others = [kind for kind in sought if kind != reading.workplace]
        yield _set(f"Stop looking for {reading.workplace} jobs.", "search.workplaces", others)
    short = (reading.min_years or 0) - (profile.years_of_experience or 0)
    if short >= 1:
        yield _tune(
            f"Skip jobs that ask for {short:g} more years than the candidate has.", "years_tolerance", short - 1
        )
    yield _tune(f"Raise the score that passes to {screening.score + 1}.", "pass_score", screening.score + 1)
