"""Checks that the resume says nothing beyond the candidate's set-up, and that a person has confirmed what it says."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date

from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.report import GateResult, gate_result
from hermes_resume.engine.values.resume import Citation, Line, Resume
from hermes_resume.engine.vocabulary import find_term
from pool.confirming import open_doubts
from pool.schema.base import NO_EMPLOYER, NO_NAME, NO_PROJECT, NO_TITLE
from pool.schema.inputs import Inputs, PlacedFact
from pool.schema.profile import Profile


def citations(resume: Resume, inputs: Inputs) -> GateResult:
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    faults = (
        f"“{line.text}” {fault}."
        for entry in resume.entries
        for role in entry.roles
        for line in role.lines
        if (fault := _citation_fault(line, (entry.id, role.id), pool))
    )
    return gate_result("citations", faults, otherwise="Every bullet cites facts of its own role.")


def _citation_fault(line: Line, printed_under: tuple[str, str], pool: Mapping[str, PlacedFact]) -> str | None:
    if not line.facts or any(citation.id not in pool for citation in line.facts):
        return "has no source in the evidence"
    cited = [pool[citation.id] for citation in line.facts]
    if any(placed.fact.hidden for placed in cited):
        return "rests on a hidden fact"
    if any((placed.entry.id, placed.role.id) != printed_under for placed in cited):
        return "rests on a fact from another role"
    return None


def never_claim(resume: Resume, inputs: Inputs) -> GateResult:
    faults = forbidden_claims(resume, inputs)
    return gate_result("never_claim", faults, otherwise="Nothing that must never be claimed is on the page.")


def forbidden_claims(resume: Resume, inputs: Inputs) -> Iterator[str]:
    return forbidden_in(_claims(resume, inputs), inputs)


def forbidden_in(claims: Iterable[str], inputs: Inputs) -> Iterator[str]:
    texts = list(claims)
    names, naming = _copied_names(inputs), Naming(inputs.policy.terms)
    return (
        f"{term} must never be claimed, but “{text}” names it."
        for term in inputs.profile.skills.never_claim
        for spelling in naming.spellings(term)
        for text in texts
        if any(not _is_part_of_a_name(text, span, names) for span in find_term(text, spelling))
    )


def _claims(resume: Resume, inputs: Inputs) -> Iterator[str]:
    yield from (resume.header.headline, resume.summary, *resume.header.credentials)
    yield from (line.text for line in resume.lines)
    yield from (text for group in resume.skills for text in (group.name, *group.skills))
    yield from filter(Limits(inputs).bars_certificate, (held.name for held in resume.certifications))


def _copied_names(inputs: Inputs) -> set[str]:
    titles = (role.title for entry in inputs.entries for role in entry.roles)
    schools = (education.school for education in inputs.profile.education)
    return {*(entry.label for entry in inputs.entries), *titles, *schools}


def _is_part_of_a_name(text: str, span: tuple[int, int], names: set[str]) -> bool:
    """As "Swift" is in "Swift River Freight". A name that is only the term can't be told from a claim."""
    start, end = span
    return any(
        match.start() <= start and end <= match.end()
        for name in names
        if len(name) > end - start
        for match in re.finditer(re.escape(name), text)
    )


def certifications(resume: Resume, profile: Profile, as_of: date) -> GateResult:
    current = {held.name for held in profile.certifications if held.is_valid_on(as_of)}
    expired = {held.name for held in profile.certifications} - current
    faults = (f"{printed.name} has expired." for printed in resume.certifications if printed.name in expired)
    return gate_result("certifications", faults, otherwise="No expired certification is on the page.")


def placeholders(resume: Resume) -> GateResult:
    return gate_result("placeholders", _unfilled(resume), otherwise="No placeholder is on the page.")


def _unfilled(resume: Resume) -> Iterator[str]:
    if resume.header.name == NO_NAME:
        yield f"“{NO_NAME}” prints. Fill in the candidate's name in the profile."
    for entry in resume.entries:
        if entry.name == NO_PROJECT:
            yield f"“{NO_PROJECT}” prints. Fill in the project's name in the evidence."
        for role in entry.roles:
            dates = f" ({role.dates})" if role.dates else ""
            if entry.name == NO_EMPLOYER:
                yield f"“{NO_EMPLOYER}” prints. Fill in the employer of “{role.title}”{dates} in the evidence."
            if role.title == NO_TITLE:
                yield f"“{NO_TITLE}” prints. Fill in the title at “{entry.name}”{dates} in the evidence."


def confirmed(cited: Iterable[Citation], inputs: Inputs) -> GateResult:
    count = len({fact.id for fact in cited if not inputs.is_confirmed(fact.text)})
    lines = "1 line that nobody has" if count == 1 else f"{count} lines that nobody has"
    faults = [f"It prints {lines} confirmed. Confirm the candidate's new lines, then make it again."] if count else []
    return gate_result("confirmed", faults, otherwise="A person has confirmed every line.")


def settled(inputs: Inputs) -> GateResult:
    questions = [doubt.question for doubt in open_doubts(inputs)]
    remedy = "Correct the value or say that it is right, then make the resume again."
    return gate_result(
        "doubts", [*questions, remedy] if questions else [], otherwise="Nothing that was read is in doubt."
    )
