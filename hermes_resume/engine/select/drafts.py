"""Every line that the pool could print, before any is weighed against the posting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from hermes_resume.engine.select.impact import impact
from hermes_resume.engine.select.lessons import FactLessons
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.report import RunnerUp
from hermes_resume.engine.values.resume import Citation, Line
from hermes_resume.engine.write.joining import write_line
from hermes_resume.engine.write.resume_form import resume_form
from hermes_resume.language.clauses import leans_on_neighbour
from hermes_resume.language.stems import stems
from pool.schema.evidence import Entry, Fact, Role
from pool.schema.inputs import Inputs

# About two and a half printed lines.
MAX_JOINED_LENGTH = 280


@dataclass(frozen=True, eq=False)
class PossibleLine:
    line: Line
    # These two come from the facts' own text, so that approving a wording never costs a line its place.
    stems: frozenset[str]
    impact: float

    @property
    def fact_ids(self) -> tuple[str, ...]:
        return tuple(fact.id for fact in self.line.facts)


def draft_lines(inputs: Inputs, lessons: FactLessons) -> tuple[list[PossibleLine], list[RunnerUp]]:
    """The lines that may print, in the pool's order, and those that may not, with the reason."""
    drafts, refused = [], []
    limits = Limits(inputs)
    for entry in inputs.entries:
        for role in entry.roles:
            for facts, objection in _runs_of_facts(entry, role, limits, lessons):
                draft = _draft(entry.id, role.id, tuple(facts))
                if objection:
                    refused.append(RunnerUp(line=draft.line, reason=objection))
                else:
                    drafts.append(draft)
    return drafts, refused


def _runs_of_facts(entry: Entry, role: Role, limits: Limits, lessons: FactLessons) -> Iterator[tuple[list[Fact], str]]:
    """Each fact that stands alone, with those that follow it; or a fact by itself, and why it can't print."""
    runs: list[list[Fact]] = []
    run_of: dict[str | None, list[Fact]] = {}
    asked_for = _with_what_they_follow(lessons.preferred, role)
    for fact in role.facts:
        if fact.hidden:
            continue
        run = run_of.get(fact.follows) if _dangles(fact) else []
        objection = _objection(entry, fact, limits, lessons)
        if run is None and not objection and (fact.follows or fact.id not in asked_for):
            objection = "It makes no sense without the sentence that it follows, which doesn't print."
        if run and fact.id not in asked_for and sum(len(f.text) for f in (*run, fact)) > MAX_JOINED_LENGTH:
            objection = objection or "It needs the sentence that it follows, and together they are too long."
        if objection:
            yield [fact], objection
            continue
        if not run:
            run = []
            runs.append(run)
        run.append(fact)
        run_of[fact.id] = run
    yield from ((run, "") for run in runs)


def _with_what_they_follow(fact_ids: frozenset[str], role: Role) -> set[str | None]:
    found: set[str | None] = set()
    for fact in reversed(role.facts):
        if fact.id in fact_ids or fact.id in found:
            found |= {fact.id, fact.follows}
    return found


def _dangles(fact: Fact) -> bool:
    return _leans(fact.wording) if fact.wording else fact.follows is not None or _leans(fact.text)


_leans = lru_cache(maxsize=10_000)(leans_on_neighbour)


def _objection(entry: Entry, fact: Fact, limits: Limits, lessons: FactLessons) -> str:
    text = fact.wording or fact.text
    if skill := limits.barred_skill(text) or (None if entry.is_job else limits.barred_skill(entry.name)):
        return f"It would print {skill}, which the profile says never to claim."
    if fact.id in lessons.avoided:
        return "A lesson says to leave it out for jobs like this."
    if fact.id not in lessons.preferred and (skill := limits.unframed_skill(fact.text)):
        return f"It names {skill} without the framing that the profile gives it."
    return ""


@lru_cache(maxsize=10_000)
def _draft(entry_id: str, role_id: str, facts: tuple[Fact, ...]) -> PossibleLine:
    citations = tuple(Citation(id=fact.id, text=fact.text) for fact in facts)
    line = Line(text=write_line(facts), facts=citations, entry=entry_id, role=role_id)
    own_words = "; ".join(resume_form(fact.text) for fact in facts)
    return PossibleLine(line, stems(own_words), impact(own_words))
