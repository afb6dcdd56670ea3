"""Putting new wording on the page, as far as people's decisions allow."""

from collections.abc import Iterable, Iterator, Sequence

from hermes_resume.engine.select.limits import names
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.resume import Line, Resume
from hermes_resume.engine.values.wording import SUMMARY, Rewording
from hermes_resume.engine.write.bold import with_bold
from hermes_resume.engine.write.joining import spoken_facts, write_line
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs
from pool.schema.policy import GatePolicy


def decided(rewordings: Iterable[Rewording], options: RunOptions, policy: GatePolicy) -> Iterator[Rewording]:
    # Where two decisions are about the same text, the later one stands.
    verdicts = {(decision.id, decision.text): decision.accepted for decision in options.wording}
    by_default = True if options.accept_wording or not policy.hold_new_wording else None
    for new in rewordings:
        verdict = verdicts.get((new.id, new.text), by_default)
        # However true a summary is, only a person may put it in place of their own.
        needs_a_person = new.verdict != "supported" or (new.id == SUMMARY and bool(new.own))
        if new.status == "pending" and by_default and needs_a_person and (new.id, new.text) not in verdicts:
            yield new.model_copy(update={"status": "unchecked"})
        elif new.status == "pending" and verdict is not None:
            yield new.model_copy(update={"status": "accepted" if verdict else "rejected"})
        else:
            yield new


def facts_as_worded(inputs: Inputs, rewordings: Iterable[Rewording]) -> dict[str, Fact]:
    """The facts by id, each with the wording that prints in place of its stored one."""
    facts = {placed.fact.id: placed.fact for placed in inputs.placed_facts()}
    for new in rewordings:
        if new.prints and new.id != SUMMARY:
            facts[new.id] = facts[new.id].model_copy(update={"wording": new.text})
    return facts


def reworded(
    lines: Sequence[Line], rewordings: Sequence[Rewording], inputs: Inputs, requirements: Sequence[Requirement]
) -> Sequence[Line]:
    if not any(new.prints for new in rewordings):
        return lines
    facts = facts_as_worded(inputs, rewordings)
    rewritten = (_rewritten(line, tuple(facts[cited.id] for cited in line.facts), requirements) for line in lines)
    return tuple(with_bold(rewritten, requirements, inputs.profile.languages))


def on_the_page(rewordings: Sequence[Rewording], resume: Resume, inputs: Inputs) -> list[Rewording]:
    """Those whose new text is part of `resume`."""
    if not (printing := [new for new in rewordings if new.prints]):
        return []
    facts = facts_as_worded(inputs, printing)
    ids = {fact.id for line in resume.lines for fact in spoken_facts([facts[cited.id] for cited in line.facts])}
    return [new for new in printing if new.id in ids or new.id == SUMMARY]


def _rewritten(line: Line, facts: tuple[Fact, ...], requirements: Sequence[Requirement]) -> Line:
    if (text := write_line(facts)) == line.text:
        return line
    lost = {wanted.label for wanted in requirements if _names(line.text, wanted) and not _names(text, wanted)}
    return line.model_copy(update={"text": text, "answers": tuple(a for a in line.answers if a not in lost)})


def _names(text: str, wanted: Requirement) -> bool:
    return any(names(text, term) for term in (*wanted.names, *wanted.terms))
