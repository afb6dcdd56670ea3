"""What a role's notes and the profile forbid. They only ever refuse: nothing in a note allows a word."""

from collections.abc import Iterator, Sequence

from hermes_resume.engine.claims.evidence import Evidence, Passage, Source, Sources
from hermes_resume.engine.claims.faults import fault
from hermes_resume.engine.claims.grammar import Sentence
from hermes_resume.engine.claims.lexicon import pattern, stems_of
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.vocabulary import find_term
from pool.schema.evidence import Note
from pool.schema.policy import Term

_LIMITING = {"ownership", "cannot_prove", "weak_proof", "aside", "private"}


def check_never_claim(claim: str, never_claim: Sequence[str], terms: Sequence[Term]) -> Iterator[ClaimFault]:
    groups = [(term.name, *term.aliases) for term in terms]
    for skill in never_claim:
        aliases = (name for group in groups if skill.casefold() in map(str.casefold, group) for name in group)
        for start, end in (span for name in (skill, *aliases) for span in find_term(claim, name)):
            yield fault("never_claim", claim[start:end], "The profile says never to claim {}.")


def check_notes(line: Sentence, sources: Sources, notes: Sequence[Note]) -> Iterator[ClaimFault]:
    """Refuses a word that the facts only allow as a synonym, where a note denies that very word."""
    reworded = [
        word
        for word in line.words
        if word.is_content and not word.figure and word.stem not in stems_of("harmless") | stems_of("modest")
        if all(source.word.stem != word.stem for source in sources[word])
    ]
    for note in notes:
        if not reworded or note.kind not in _LIMITING:
            continue
        denied = {source.word.stem for source in Evidence([Passage(note.text)]).words if _is_denied(source, note)}
        for word in reworded:
            if word.stem in denied:
                yield fault("note", word.text, "A note on this role says that {} can't be claimed.")


def _is_denied(source: Source, note: Note) -> bool:
    if note.kind == "cannot_prove" or (source.clause.doer == "other" and source.is_verb):
        return True
    return any(pattern("denial").fullmatch(word.text) for word in source.sentence.before(source.word, 6))
