"""A person's text in place of a letter's. What they left alone keeps its sources, and they vouch for the rest."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from hermes_resume.engine.gate.truth import forbidden_in
from hermes_resume.engine.letter.values import Letter, LetterChange, Sentence
from hermes_resume.engine.letter.writing import written_date
from hermes_resume.engine.select.lessons import facts_retold
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.stems import stems
from pool.errors import UserError
from pool.schema.inputs import Inputs


def as_text(paragraphs: Iterable[Iterable[Sentence]]) -> str:
    return "\n\n".join(filter(None, (" ".join(sentence.text for sentence in each) for each in paragraphs)))


def refuse_barred(letter: Letter, edit: LetterChange, inputs: Inputs) -> None:
    """The only thing that stops a person's own words."""
    texts = [letter.without_names(edit.greeting), *_with_text(letter, edit, inputs).assertions]
    if faults := list(forbidden_in(texts, inputs)):
        raise UserError(" ".join([*dict.fromkeys(faults), "Take it out, or change the profile."]))


def edited(letter: Letter, edit: LetterChange, inputs: Inputs, today: date) -> Letter:
    changes = {"date": written_date(today, inputs), "edits": (*letter.edits, edit), "pending": None}
    return _with_text(letter, edit, inputs).model_copy(update=changes)


def _with_text(letter: Letter, edit: LetterChange, inputs: Inputs) -> Letter:
    drafted = (
        each.sentence if each.verdict == "supported" else each.sentence.model_copy(update={"vouched_by": edit.author})
        for paragraph in letter.draft
        for each in paragraph
    )
    known = {_spaced(sentence.text): sentence for sentence in (*drafted, *letter.sentences)}
    paragraphs = filter(None, map(_spaced, re.split(r"\n\s*\n", edit.body)))
    body = tuple(tuple(_sentences(paragraph, known, edit.author, inputs)) for paragraph in paragraphs)
    reason = tuple(_sentences(_spaced(edit.reason), known, edit.author, inputs))
    return letter.model_copy(update={"greeting": _spaced(edit.greeting), "body": body, "reason": reason})


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _sentences(paragraph: str, known: Mapping[str, Sentence], author: str, inputs: Inputs) -> Iterator[Sentence]:
    """A known sentence counts only where a sentence can start: after other words, it may say something else."""
    whole = "|".join(map(re.escape, sorted(known, key=len, reverse=True))) or "(?!)"
    for piece in re.split(rf"(?:^|(?<=[.!?] ))({whole})(?= |$)", paragraph):
        if piece in known:
            yield known[piece]
        elif piece.strip():
            yield from (_vouched(text, list(known.values()), author, inputs) for text in split_sentences(piece.strip()))


def _vouched(text: str, known: Sequence[Sentence], author: str, inputs: Inputs) -> Sentence:
    """It cites what it rewords, in the letter or in the evidence, so that it goes out of date with that."""
    words = stems(text)

    def rewords(old: Sentence) -> bool:
        theirs = stems(old.claim or old.frame)
        return 2 * len(words & theirs) >= max(min(len(words), len(theirs)), 3)

    sources = list(filter(rewords, known))
    return Sentence(
        claim=text,
        facts=tuple(dict.fromkeys([*(fact for old in sources for fact in old.facts), *facts_retold(text, inputs)])),
        roles=tuple(dict.fromkeys(role for old in sources for role in old.roles)),
        credentials=tuple(dict.fromkeys(name for old in sources for name in old.credentials)),
        vouched_by=author,
    )
