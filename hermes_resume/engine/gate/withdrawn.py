"""What a finished resume or letter says that people have taken back since, as a sentence for each text.

`then` is the inputs that it was made from, and `now` the current ones. Both are read by today's engine, so neither an
upgrade nor an edit that only adds something withdraws a text.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from hermes_resume.engine.gate.truth import forbidden_claims, forbidden_in
from hermes_resume.engine.letter.values import Letter
from hermes_resume.engine.llm.rewording.printing import facts_as_worded, on_the_page
from hermes_resume.engine.select.lessons import sources_of
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Citation, Header, Resume
from hermes_resume.engine.values.wording import SUMMARY
from hermes_resume.engine.write.compose import compose
from hermes_resume.engine.write.header import header
from hermes_resume.engine.write.joining import spoken_facts, write_line
from pool.periods import format_period
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs


@dataclass(frozen=True)
class Latest:
    """What people have decided by now."""

    inputs: Inputs
    # Whether each wording of a model stands accepted, by its id and text.
    wordings: Mapping[tuple[str, str], bool]

    def rejects(self, key: str, text: str) -> bool:
        return self.wordings.get((key, text)) is False


def withdrawn_from_resume(report: Report, then: Inputs, latest: Latest) -> tuple[str, ...]:
    if (resume := report.resume) is None:
        return ()
    now, worded = latest.inputs, facts_as_worded(then, report.rewordings)
    cited = [*(fact for line in resume.lines for fact in line.facts), *resume.summary_facts]
    behind = (fact for kind in ("summary", "headline") for fact in sources_of(kind, then, report.reading))
    reasons = [*_changed_facts([*cited, *behind], now)]
    for line in resume.lines:
        reasons += _changed_wording([worded[fact.id] for fact in line.facts], then, latest)
    for new in on_the_page(report.rewordings, resume, then):
        if new.id == SUMMARY and latest.rejects(SUMMARY, new.text):
            reasons.append(_rejected(new.text))
    if resume.summary and then.profile.summary not in {"", now.profile.summary}:
        reasons.append("The summary has changed.")
    if then.without_lessons() != now.without_lessons():
        roles = {role.id for entry in resume.entries for role in entry.roles}
        reasons += _gone(_of_roles(then, roles), _of_roles(now, roles))
        reasons += _gone(*(_of_profile(compose(inputs, (), (), report.options.as_of)) for inputs in (then, now)))
        reasons += _only_now(forbidden_claims(resume, then), forbidden_claims(resume, now))
    # A held resume names its unconfirmed lines in its own checks.
    if report.status == "ready":
        reasons += _unconfirmed(cited, now)
    return tuple(dict.fromkeys(reasons))


def withdrawn_from_letter(letter: Letter, report: Report, then: Inputs, latest: Latest) -> tuple[str, ...]:
    now, pool = latest.inputs, {placed.fact.id: placed for placed in then.placed_facts()}
    cited = [fact for sentence in letter.claims for fact in sentence.facts]
    reasons = [*_changed_facts([*cited, *sources_of("headline", then, report.reading)], now)]
    for sentence in filter(lambda sentence: sentence.facts, letter.claims):
        reasons += _changed_wording([pool[fact.id].fact for fact in sentence.facts], then, latest)
    roles = {pool[fact.id].role.id for fact in cited}
    reasons += _gone(_names_of_roles(then, roles), _names_of_roles(now, roles))
    introduced = {role for sentence in letter.sentences for role in sentence.roles}
    reasons += _gone(_of_roles(then, introduced), _of_roles(now, introduced))
    named = {name for sentence in letter.sentences for name in sentence.credentials}
    reasons += _gone(_of_credentials(then, named), _of_credentials(now, named))
    reasons += _gone(_of_header(header(then.profile)), _of_header(header(now.profile)))
    head = report.resume.header if report.resume else header(then.profile)
    claims = [head.headline, *head.credentials, letter.without_names(letter.greeting), *letter.assertions]
    reasons += _only_now(forbidden_in(claims, then), forbidden_in(claims, now))
    if letter.status == "ready":
        reasons += _unconfirmed((fact for each in letter.claims if not each.vouched_by for fact in each.facts), now)
    return tuple(dict.fromkeys(reasons))


def _changed_facts(cited: Iterable[Citation], now: Inputs) -> Iterator[str]:
    for citation in cited:
        if (placed := now.find_fact(citation.id)) is None:
            yield f"“{citation.text}” has been removed."
        elif placed.fact.hidden:
            yield f"“{citation.text}” has been hidden."
        elif placed.fact.text != citation.text:
            yield f"“{citation.text}” has been corrected."


def _changed_wording(printed: Sequence[Fact], then: Inputs, latest: Latest) -> Iterator[str]:
    """`printed` is one line's facts, each with the wording that stood for it on the page."""
    if rejected := [fact.wording for fact in spoken_facts(printed) if latest.rejects(fact.id, fact.wording)]:
        yield from map(_rejected, rejected)
        return
    standing = []
    for fact in printed:
        old, new = then.find_fact(fact.id), latest.inputs.find_fact(fact.id)
        if old is None or new is None or new.fact.text != fact.text:
            return
        # A fact stores one wording, so accepting another for a second job takes nothing back.
        both_accepted = all(latest.wordings.get((fact.id, text)) for text in (fact.wording, new.fact.wording))
        standing.append(fact if new.fact.wording == old.fact.wording or both_accepted else new.fact)
    if standing != list(printed) and write_line(standing) != (text := write_line(printed)):
        yield f"“{text}” has been reworded."


def _rejected(text: str) -> str:
    return f"The wording “{text}” is no longer accepted."


def _unconfirmed(cited: Iterable[Citation], now: Inputs) -> Iterator[str]:
    if count := len({fact.id for fact in cited if not now.is_confirmed(fact.text)}):
        yield f"{count} of its lines {'waits' if count == 1 else 'wait'} to be confirmed."


def _only_now(before: Iterable[str], after: Iterable[str]) -> list[str]:
    known = set(before)
    return [fault for fault in after if fault not in known]


def _gone(before: Iterable[tuple[str, str]], after: Iterable[tuple[str, str]]) -> list[str]:
    """Each text comes after what it belongs to, so that the same words elsewhere don't stand in for it."""
    kept = set(after)
    return [f"“{text}” has been changed or removed." for owner, text in before if text and (owner, text) not in kept]


def _of_header(head: Header) -> Iterator[tuple[str, str]]:
    texts = (head.name, head.headline, *head.credentials, *(contact.text for contact in head.contacts))
    return (("header", text) for text in texts)


def _of_profile(resume: Resume) -> Iterator[tuple[str, str]]:
    yield from _of_header(resume.header)
    yield from (("skills", skill) for group in resume.skills for skill in group.skills)
    for held in resume.certifications:
        yield "credentials", held.name
        yield from ((held.name, text) for text in (held.issuer, held.dates))
    for school in resume.entries_of("education"):
        yield "schools", school.name
        for degree in school.roles:
            yield from ((school.name, degree.title), (degree.title or school.name, degree.dates))


def _of_credentials(inputs: Inputs, names: Collection[str]) -> Iterator[tuple[str, str]]:
    yield from (("credentials", held.name) for held in inputs.profile.certifications if held.name in names)
    for held in (held for held in inputs.degrees if held.degree in names):
        yield from ((held.degree, text) for text in (held.degree, held.school, held.dates))


def _names_of_roles(inputs: Inputs, ids: Collection[str]) -> Iterator[tuple[str, str]]:
    for entry in inputs.entries:
        yield from ((role.id, text) for role in entry.roles if role.id in ids for text in (entry.label, role.title))


def _of_roles(inputs: Inputs, ids: Collection[str]) -> Iterator[tuple[str, str]]:
    yield from _names_of_roles(inputs, ids)
    for entry in inputs.entries:
        for role in (role for role in entry.roles if role.id in ids):
            link = "" if entry.is_job else entry.url
            yield from ((role.id, text) for text in (format_period(role.period), role.location, link))
