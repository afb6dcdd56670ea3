"""The skills that a posting names, each with how much it is wanted."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hermes_resume.engine.posting.passages import Passage
from hermes_resume.engine.posting.skills.alternatives import alternatives
from hermes_resume.engine.posting.skills.priority import PriorityCues
from hermes_resume.engine.posting.skills.unlisted import Surroundings, unlisted_terms, with_certification
from hermes_resume.engine.posting.skills.weighing import weighed_passages
from hermes_resume.engine.values.reading import RANKS, Priority, SkillMention
from hermes_resume.engine.vocabulary import TermSpan, find_term, find_terms, implied_by

MAX_SKILLS = 80
_DEGREE_LEVELS = frozenset({"Associate degree", "Bachelor's degree", "Master's degree", "PhD"})
_LONGEST_QUOTE = 6
_CONTEXT_MARGIN = 150


class _Choice(NamedTuple):
    """One skill, or several of which one is enough."""

    text: str
    spans: tuple[TermSpan, ...]
    priority: Priority

    @property
    def names(self) -> frozenset[str]:
        return frozenset(span.name.casefold() for span in self.spans)


class Searched(NamedTuple):
    """A passage about the job, how much it asks of the candidate, and the skills in it."""

    passage: Passage
    priority: Priority
    choices: tuple[_Choice, ...]

    def skills_between(self, start: int, end: int) -> tuple[SkillMention, ...]:
        inside = (
            choice._replace(spans=tuple(span for span in choice.spans if start <= span.start and span.end <= end))
            for choice in self.choices
        )
        return tuple(dict.fromkeys(_mentions(inside, with_context=False)))


def search_passages(passages: Sequence[Passage], company: str = "") -> list[Searched]:
    surroundings = Surroundings(passages, company)
    return [
        Searched(passage, priority, tuple(_choices(passage, priority, surroundings)))
        for passage, priority in weighed_passages(passages)
    ]


def read_skills(searched: Sequence[Searched]) -> tuple[SkillMention, ...]:
    return tuple(_mentions(_distinct([choice for found in searched for choice in found.choices])))


def read_given_terms(passages: Sequence[Passage], terms: Sequence[str]) -> tuple[SkillMention, ...]:
    """Those of `terms` that the posting names, each where it is wanted most."""
    whole = "\n".join(passage.text for passage in passages)
    present = [term for term in terms if find_term(whole, term)]
    weighed = weighed_passages(passages) if present else ()
    choices = [
        choice for passage, usual in weighed for term in present for choice in _choices_for(term, passage, usual)
    ]
    return tuple(_mentions(_distinct(choices)))


def _choices_for(term: str, passage: Passage, usual: Priority) -> Iterator[_Choice]:
    for start, end in find_term(passage.text, term)[:1]:
        span = TermSpan(start, end, term, "practice" if term[1:].islower() and " " in term else "tool")
        if priority := PriorityCues(passage.text, usual).priority_of(span):
            yield _Choice(passage.text, (span,), priority)


def _context(text: str, start: int, end: int) -> str:
    """The sentence, cut to whole words around the term if it is long."""
    left, right = max(0, start - _CONTEXT_MARGIN), end + _CONTEXT_MARGIN
    if left:
        left = max(left, text.find(" ", left, start) + 1)
    if right < len(text):
        right = max(end, text.rfind(" ", end, right))
    return text[left:right]


def _choices(passage: Passage, priority: Priority, surroundings: Surroundings) -> Iterator[_Choice]:
    text = passage.text
    known = (with_certification(text, span) for span in find_terms(text))
    spans = [span for span in known if text.count(" ", span.start, span.end) < _LONGEST_QUOTE]
    if priority != "mentioned" or len(spans) > 1 or passage.section in {"stack", "duties"}:
        spans = sorted([*spans, *unlisted_terms(passage, spans, surroundings)])
    if priority == "mentioned":
        spans = [span for span in spans if not surroundings.is_employer(text[span.start : span.end])]
    if not spans:
        return
    wording = PriorityCues(text, priority)
    wanted = {span: stated for span in spans if (stated := wording.priority_of(span))}
    surplus = _higher_degrees(wanted)
    for group in alternatives(text, spans):
        by_priority: dict[Priority, list[TermSpan]] = {}
        for span in group:
            if span in wanted and (span.name, wanted[span]) not in surplus:
                by_priority.setdefault(wanted[span], []).append(span)
        yield from (_Choice(text, tuple(members), stated) for stated, members in by_priority.items())


def _higher_degrees(wanted: Mapping[TermSpan, Priority]) -> set[tuple[str, Priority]]:
    """A sentence that takes a BS, an MS or a PhD asks for a BS."""
    general = {(span.name, stated) for span, stated in wanted.items() if span.name in _DEGREE_LEVELS}
    return {(name, stated) for name, stated in general if any((lower, stated) in general for lower in implied_by(name))}


def _distinct(choices: Sequence[_Choice]) -> list[_Choice]:
    """Each skill at the highest priority that it is given. Past the limit, general practices go before names."""
    kept: list[_Choice] = []
    best: dict[str, Priority] = {}
    seen: set[frozenset[str]] = set()
    count = 0
    for choice in sorted(choices, key=lambda choice: (RANKS[choice.priority], choice.spans[0].kind == "practice")):
        names = choice.names
        is_outranked = all(best.get(name, choice.priority) != choice.priority for name in names)
        spans = tuple({choice.text[span.start : span.end].casefold(): span for span in choice.spans}.values())
        if names in seen or is_outranked or count + len(spans) > MAX_SKILLS:
            continue
        kept.append(choice._replace(spans=spans))
        seen.add(names)
        count += len(spans)
        for name in names:
            best.setdefault(name, choice.priority)
    return kept


def _mentions(choices: Iterable[_Choice], *, with_context: bool = True) -> Iterator[SkillMention]:
    for number, choice in enumerate(choices, start=1):
        for span in choice.spans:
            yield SkillMention(
                name=span.name,
                quote=choice.text[span.start : span.end],
                priority=choice.priority,
                kind=span.kind,
                group=number if len(choice.names) > 1 else None,
                context=_context(choice.text, span.start, span.end) if with_context else "",
            )
