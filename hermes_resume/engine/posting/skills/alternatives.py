"""Which skills in a sentence are choices, of which one is enough."""

import re
from collections.abc import Iterator, Sequence

from hermes_resume.engine.posting.patterns import cue, lower
from hermes_resume.engine.values.reading import CREDENTIALS
from hermes_resume.engine.vocabulary import TermSpan, implied_by

_CHOICE_BEFORE = cue("choice_before", then=r"\b[^,;()]{0,50}[,:(]? ?$")
_EXAMPLES = re.compile(rf"(?: [\w-]+){{0,2}},? ?\(?{cue('examples').pattern}[.,: ]*")
_LABELS = re.compile(r"(?: [\w-]+){0,2} ?[:(] ?| (?:\w+ )?(?:in|with|using) ")
_CHOICE_AFTER = cue("choice_after")
# Between two items there may be a few words, and items that nobody recognised.
_SEPARATOR = re.compile(r"[,/|]|\b(?:or|and)\b|&")
_OR = re.compile(r"\bor\b")
_AND = re.compile(r"\band\b(?!/or)|&")
_NEW_THOUGHT = re.compile(
    r"[;:]|\b(?:with|in|of|to|for|as|on|like|including|using|is|are|e\.?g|preferably|ideally|plus)\b"
)
_LONGEST_GAP = 60
_LONGEST_ITEM = 3


def alternatives(text: str, spans: Sequence[TermSpan]) -> list[list[TermSpan]]:
    """Each span alone or in its group, less those that only introduce the next: "Databases: Oracle and DB2"."""
    lowered = lower(text)
    groups: list[list[TermSpan]] = []
    for group in _groups(lowered, spans):
        general = groups[-1][0] if groups and len(groups[-1]) == 1 else None
        if general and any(general.name in implied_by(span.name) for span in group):
            gap = lowered[general.end : group[0].start]
            # Whoever knows another database has what "a database such as Oracle" asks for. Languages differ more.
            if _EXAMPLES.fullmatch(gap) and general.name != "Programming":
                groups[-1] = [*group, general]
                continue
            if general.kind == "practice" and (_EXAMPLES.fullmatch(gap) or _LABELS.fullmatch(gap)):
                groups.pop()
        groups.append(group)
    return groups


def _groups(text: str, spans: Sequence[TermSpan]) -> Iterator[list[TermSpan]]:
    for items, gaps in _lists(text, spans):
        before = text[max(0, items[0].start - 80) : items[0].start]
        after = text[items[-1].end : items[-1].end + _LONGEST_GAP]
        if len(items) > 1 and (_CHOICE_BEFORE.search(before) or _ends_open(after)):
            yield items
        else:
            yield from _split_at_conjunctions(items, gaps)


def _lists(text: str, spans: Sequence[TermSpan]) -> Iterator[tuple[list[TermSpan], list[str]]]:
    items, gaps = [spans[0]], list[str]()
    for span in spans[1:]:
        last = items[-1]
        gap = text[last.end : span.start]
        if span.name == last.name and len(gap) < 4:
            # "Basic Life Support (BLS)" is one item.
            gap = "/"
        elif gap == " (" and _glosses_a_choice(text[span.end : span.end + 8], gaps):
            gap = "/"
        elif not (_are_alike(last, span) and _continues_list(gap)):
            yield items, gaps
            items, gaps = [span], []
            continue
        items.append(span)
        gaps.append(gap)
    yield items, gaps


def _glosses_a_choice(after: str, gaps: Sequence[str]) -> bool:
    """ "iOS (Swift) or Android (Kotlin)" is one choice."""
    return after.startswith((") or ", "), or ")) or (after.startswith(")") and any(map(_OR.search, gaps[-1:])))


def _are_alike(first: TermSpan, second: TermSpan) -> bool:
    return (first.kind in CREDENTIALS) == (second.kind in CREDENTIALS)


def _continues_list(gap: str) -> bool:
    if len(gap) > _LONGEST_GAP or gap.count("(") > gap.count(")") or _NEW_THOUGHT.search(gap):
        return False
    parts = _SEPARATOR.split(gap)
    return len(parts) > 1 and all(len(part.split()) <= _LONGEST_ITEM for part in parts)


def _ends_open(after: str) -> bool:
    """ "Java, Go, etc." and "Java, Go or anything else" both leave the choice to the candidate."""
    ending = _CHOICE_AFTER.search(after) or _OR.search(after)
    if not ending or ")" in after[: ending.start()] or _AND.search(after, 0, ending.start()):
        return False
    return _continues_list(after[: ending.start()] + ",")


def _split_at_conjunctions(items: list[TermSpan], gaps: list[str]) -> Iterator[list[TermSpan]]:
    """A comma means what the next conjunction means: "SQL and Java, Go or Rust" asks for two things."""
    joined = []
    meaning = False
    for gap in reversed(gaps):
        if _OR.search(gap) or _AND.search(gap):
            meaning = not _AND.search(gap)
        joined.append(meaning or gap.strip(" )") == "/")
    group = [items[0]]
    for item, is_joined in zip(items[1:], reversed(joined), strict=True):
        if not is_joined:
            yield group
            group = []
        group.append(item)
    yield group
