import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.values.reading import Kind
from hermes_resume.engine.vocabulary.catalog import canonical, is_short, terms, vocabulary_index
from hermes_resume.engine.vocabulary.doubt import is_listed_with, reads_as_name
from hermes_resume.engine.vocabulary.index import WORD, Index, Spelling

_JOINERS = frozenset({" ", "-", "/", ".", "", "'", "’", " - ", " / ", "–", "® ", ". "})
_ADDRESS = re.compile(r"(?:https?://|\bwww\.|(?<![\w.+-])[\w.+-]++@(?=\w))\S*+")
_VERSION = "0123456789+"
_CACHED_LENGTH = 1000


class TermSpan(NamedTuple):
    start: int
    end: int
    name: str
    kind: Kind


class _Hit(NamedTuple):
    start: int
    end: int
    spelling: Spelling

    @property
    def span(self) -> TermSpan:
        return TermSpan(self.start, self.end, self.spelling.name, self.spelling.kind)


def find_terms(text: str) -> tuple[TermSpan, ...]:
    """Every term in `text`, in order. Of two that overlap, the first and longest is kept."""
    return _spans(text)[0]


def find_term(text: str, term: str) -> list[tuple[int, int]]:
    """Where `term` stands in `text`, by any of its spellings, also inside a longer term: SQL in "SQL Server"."""
    name = canonical(term)
    if name in terms():
        outer, inner = _spans(text)
        return sorted((span.start, span.end) for span in outer + inner if span.name == name)
    index = _index_of(term)
    lowered = text.lower()
    if not any(word in lowered for word in index.first_words):
        return []
    return [(hit.start, hit.end) for hit in _settle(text, _outermost(_hits(text, index)))]


@lru_cache(maxsize=2048)
def _index_of(term: str) -> Index:
    """A term that the vocabulary lacks. "Scaffolding" is also found as "scaffolded"."""
    doubtful = is_short(term) or (term.isupper() and term.isalpha() and len(term) <= 4)
    texts = [term, f"{term[:-3]}ed"] if term.endswith("ing") and len(term) > 6 else [term]
    return Index(Spelling(text, term, "practice", doubtful) for text in texts)


def _spans(text: str) -> tuple[tuple[TermSpan, ...], tuple[TermSpan, ...]]:
    return _cached_search(text) if len(text) <= _CACHED_LENGTH else _cached_long_search(text)


def _search(text: str) -> tuple[tuple[TermSpan, ...], tuple[TermSpan, ...]]:
    hits = list(_hits(text, vocabulary_index()))
    if not hits:
        return (), ()
    outer = _outermost(hits)
    inner = []
    around = iter(outer)
    current = next(around)
    for hit in hits:
        while hit.start >= current.end and (following := next(around, None)):
            current = following
        if hit.spelling.name != current.spelling.name and not hit.spelling.doubtful:
            inner.append(hit.span)
    return tuple(hit.span for hit in _settle(text, outer)), tuple(inner)


_cached_search = lru_cache(maxsize=4096)(_search)
# A long text is asked about once for each term in turn, but many of them would fill the memory.
_cached_long_search = lru_cache(maxsize=8)(_search)


def _hits(text: str, index: Index) -> Iterator[_Hit]:
    """In order of their start, the longest first."""
    words = list(WORD.finditer(_without_addresses(text)))
    for position, word in enumerate(words):
        key = word[0].lower()
        if key in index.first_words:
            yield from reversed(_hits_from(text, words, position, index))
        elif key[-1] in _VERSION and len(bare := key.rstrip(_VERSION)) > 2:
            spelling = index.spellings.get(bare)
            if spelling and spelling.kind == "tool":
                yield _Hit(word.start(), word.end(), spelling)


def _without_addresses(text: str) -> str:
    """A link names no skill. Blanks keep every other word in its place."""
    if "://" not in text and "www." not in text and "@" not in text:
        return text
    return _ADDRESS.sub(lambda address: " " * len(address[0]), text)


def _hits_from(text: str, words: Sequence[re.Match[str]], position: int, index: Index) -> list[_Hit]:
    hits = []
    start, end = words[position].span()
    key = words[position][0].lower()
    while True:
        if spelling := index.spelling_of(key, text[start:end]):
            hits.append(_Hit(start, end, spelling))
        position += 1
        if key not in index.prefixes or position == len(words):
            return hits
        word = words[position]
        joiner = text[end : word.start()]
        # A full stop and a space end a sentence, except after an initial: "Ph. D".
        if joiner not in _JOINERS or (joiner == ". " and len(key.rpartition(" ")[2]) > 2):
            return hits
        key, end = f"{key} {'and' if word[0] == '&' else word[0].lower()}", word.end()


def _outermost(hits: Iterable[_Hit]) -> list[_Hit]:
    kept: list[_Hit] = []
    for hit in hits:
        if not kept or hit.start >= kept[-1].end:
            kept.append(hit)
    return kept


def _settle(text: str, hits: list[_Hit]) -> list[_Hit]:
    """Drop the doubtful spellings that are ordinary words here."""
    sure = [not hit.spelling.doubtful or reads_as_name(text, *hit) for hit in hits]
    for step, positions in ((-1, range(1, len(hits))), (1, range(len(hits) - 2, -1, -1))):
        for position in positions:
            hit, other = hits[position], hits[position + step]
            if not sure[position] and sure[position + step] and other.spelling.kind == hit.spelling.kind:
                between = text[min(hit.end, other.end) : max(hit.start, other.start)]
                sure[position] = is_listed_with(text, *hit, between)
    return [hit for hit, is_sure in zip(hits, sure, strict=True) if is_sure]
