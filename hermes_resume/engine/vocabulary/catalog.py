"""The terms in `terms/*.txt`.

Under a `[kind]` line, each line is `Name, alias, alias > Broader term, Broader term`. A spelling that is also an
ordinary word starts with `?`. A term names a broader one only if nobody could know the first without the second.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from hermes_resume.engine.values.reading import Kind
from hermes_resume.engine.vocabulary.index import Index, Spelling, key_of


class Term(NamedTuple):
    spellings: tuple[Spelling, ...]
    broader: tuple[str, ...]


def read_terms() -> Iterator[Term]:
    for path in sorted(Path(__file__).with_name("terms").glob("*.txt")):
        kind: Kind = "tool"
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                kind = cast(Kind, line.strip("[]"))
            elif line and not line.startswith("#"):
                yield _read_term(line, kind)


def _read_term(line: str, kind: Kind) -> Term:
    names, _, broader = line.partition(" > ")
    written = names.split(", ")
    name = written[0].lstrip("?")
    found = (Spelling(text.lstrip("?"), name, kind, text.startswith("?") or is_short(text)) for text in written)
    return Term(tuple(found), tuple(broader.split(", ")) if broader else ())


def is_short(text: str) -> bool:
    """Short enough to be something else in another case: "Go", "RN"."""
    return text.isalpha() and len(text) <= 2


@cache
def terms() -> dict[str, Term]:
    return {term.spellings[0].name: term for term in read_terms()}


@cache
def vocabulary_index() -> Index:
    return Index(spelling for term in terms().values() for spelling in term.spellings)


@lru_cache(maxsize=8192)
def canonical(term: str) -> str:
    """The vocabulary's name for `term`, or `term` itself if it has none."""
    spelling = vocabulary_index().spelling_of(key_of(term), term)
    return spelling.name if spelling else term


def kind_of(term: str) -> Kind | None:
    known = terms().get(canonical(term))
    return known.spellings[0].kind if known else None


@lru_cache(maxsize=8192)
def implied_by(term: str) -> frozenset[str]:
    """The broader terms that `term` shows: PostgreSQL shows SQL, and never the reverse."""
    known = terms().get(canonical(term))
    broader = known.broader if known else ()
    return frozenset(broader).union(*map(implied_by, broader))
