"""The skills that a posting names, each with how much it is wanted."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hermes_resume.engine.read.passages import Passage
from hermes_resume.engine.read.skills.alternatives import alternatives
from hermes_resume.engine.read.skills.priority import Wording
from hermes_resume.engine.read.skills.unlisted import Surroundings, unlisted_terms, with_certification
from hermes_resume.engine.read.skills.weighing import weighed_passages
from hermes_resume.engine.values.reading import RANKS, Priority, SkillMention
from hermes_resume.engine.vocabulary import Span, find_term, find_terms, implied_by

MAX_SKILLS = 80
_DEGREE_LEVELS = frozenset({"Associate degree", "Bachelor's degree", "Master's degree", "PhD"})
_LONGEST_QUOTE = 6
_CONTEXT_MARGIN = 150


class _Ask(NamedTuple):
    """One skill, or several of which one is enough."""

    text: str
    spans: tuple[Span, ...]
    priority: Priority

    @property
    def names(self) -> frozenset[str]:
        return frozenset(span.name.casefold() for span in self.spans)


def read_skills(passages: Sequence[Passage], company: str = "") -> tuple[SkillMention, ...]:
    surroundings = Surroundings(passages, company)
    asks = [ask for passage, priority in weighed_passages(passages) for ask in _asks(passage, priority, surroundings)]
    mentions = []
    for number, ask in enumerate(_distinct(asks), start=1):
        group = number if len(ask.names) > 1 else None
        mentions += [_mention(ask, span, group) for span in ask.spans]
    return tuple(mentions)


def read_given_terms(passages: Sequence[Passage], terms: Sequence[str]) -> tuple[SkillMention, ...]:
    """Those of `terms` that the posting names, each where it is wanted most."""
    whole = "\n".join(passage.text for passage in passages)
    present = [term for term in terms if find_term(whole, term)]
    weighed = weighed_passages(passages) if present else ()
    asks = [ask for passage, usual in weighed for term in present for ask in _asks_for(term, passage, usual)]
    return tuple(_mention(ask, ask.spans[0], None) for ask in _distinct(asks))


def _asks_for(term: str, passage: Passage, usual: Priority) -> Iterator[_Ask]:
    for start, end in find_term(passage.text, term)[:1]:
        span = Span(start, end, term, "practice" if term[1:].islower() and " " in term else "tool")
        if priority := Wording(passage.text, usual).priority_of(span):
            yield _Ask(passage.text, (span,), priority)


def _context(text: str, start: int, end: int) -> str:
    """The sentence, cut to whole words around the term if it is long."""
    left, right = max(0, start - _CONTEXT_MARGIN), end + _CONTEXT_MARGIN
    if left:
        left = max(left, text.find(" ", left, start) + 1)
    if right < len(text):
        right = max(end, text.rfind(" ", end, right))
    return text[left:right]


def _asks(passage: Passage, priority: Priority, surroundings: Surroundings) -> Iterator[_Ask]:
    text = passage.text
    known = (with_certification(text, span) for span in find_terms(text))
    spans = [span for span in known if text.count(" ", span.start, span.end) < _LONGEST_QUOTE]
    if priority != "mentioned" or len(spans) > 1 or passage.section in {"stack", "duties"}:
        spans = sorted([*spans, *unlisted_terms(passage, spans, surroundings)])
    if priority == "mentioned":
        spans = [span for span in spans if not surroundings.is_employer(text[span.start : span.end])]
    if not spans:
        return
    wording = Wording(text, priority)
    wanted = {span: stated for span in spans if (stated := wording.priority_of(span))}
    surplus = _higher_degrees(wanted)
    for group in alternatives(text, spans):
        by_priority: dict[Priority, list[Span]] = {}
        for span in group:
            if span in wanted and (span.name, wanted[span]) not in surplus:
                by_priority.setdefault(wanted[span], []).append(span)
        yield from (_Ask(text, tuple(members), stated) for stated, members in by_priority.items())


def _higher_degrees(wanted: Mapping[Span, Priority]) -> set[tuple[str, Priority]]:
    """A sentence that takes a BS, an MS or a PhD asks for a BS."""
    general = {(span.name, stated) for span, stated in wanted.items() if span.name in _DEGREE_LEVELS}
    return {(name, stated) for name, stated in general if any((lower, stated) in general for lower in implied_by(name))}


def _distinct(asks: Sequence[_Ask]) -> list[_Ask]:
    """Each skill at the highest priority that it is given. Past the limit, general practices go before names."""
    kept: list[_Ask] = []
    best: dict[str, Priority] = {}
    seen: set[frozenset[str]] = set()
    count = 0
    for ask in sorted(asks, key=lambda ask: (RANKS[ask.priority], ask.spans[0].kind == "practice")):
        names = ask.names
        is_outranked = all(best.get(name, ask.priority) != ask.priority for name in names)
        spans = tuple({ask.text[span.start : span.end].casefold(): span for span in ask.spans}.values())
        if names in seen or is_outranked or count + len(spans) > MAX_SKILLS:
            continue
        kept.append(ask._replace(spans=spans))
        seen.add(names)
        count += len(spans)
        for name in names:
            best.setdefault(name, ask.priority)
    return kept


def _mention(ask: _Ask, span: Span, group: int | None) -> SkillMention:
    return SkillMention(
        name=span.name,
        quote=ask.text[span.start : span.end],
        priority=ask.priority,
        kind=span.kind,
        group=group,
        context=_context(ask.text, span.start, span.end),
    )
