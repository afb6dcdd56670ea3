"""Finding text that would reveal whose playbook it is. Doubtful text counts, and the operator sees what is left out."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from hermes_resume.engine.llm.privacy import personal_details
from hermes_resume.language.words import word_set, words_in_any_script
from pool.schema.inputs import Inputs

Words = tuple[str, ...]

_GENERIC = word_set(Path(__file__).with_name("generic_words.txt"))
_LINK = re.compile(r"(?i)https?://|www\.")
# This many words in a row from the evidence are a quotation. A longer name is matched by this many too.
_QUOTATION = 5
_SHORTEST_WORD = 3


class PersonalText:
    def __init__(self, inputs: Inputs) -> None:
        self.contacts = personal_details(inputs.profile)
        self.phrases = {words[:_QUOTATION]: why for words, why in _personal_phrases(inputs) if words}

    def why(self, *texts: str) -> str:
        """A sentence for the operator, or nothing if none of the texts is personal."""
        for text in texts:
            words = _words(text)
            for length in range(_QUOTATION, 0, -1):
                if found := next((run for run in _runs(words, length) if run in self.phrases), None):
                    return self.phrases[found]
            if self.contacts.search(text) or _LINK.search(text):
                return "It holds a name, a link or contact details."
        return ""


def _personal_phrases(inputs: Inputs) -> Iterator[tuple[Words, str]]:
    profile = inputs.profile
    roles = [role for entry in inputs.entries for role in entry.roles]
    evidence = [profile.summary, *(fact.text for fact in inputs.tombstones)]
    for role in roles:
        evidence += [text for fact in role.facts for text in (fact.text, fact.wording)]
        evidence += [note.text for note in role.notes]
    for text in evidence:
        yield from ((run, "It quotes the candidate's evidence.") for run in _runs(_words(text), _QUOTATION))

    for entry in inputs.entries:
        yield _words(re.sub(r"^(?:https?://)?(?:www\.)?", "", entry.url)), "It holds a link to the candidate's work."

    # A project called "Python Scraper" doesn't make Python personal.
    skills = [skill for group in (*profile.skills.provable.values(), *(r.skills for r in roles)) for skill in group]
    common = _GENERIC | {word for text in (*skills, *profile.target_roles) for word in _words(text)}
    for name, what in _names(inputs):
        yield from ((words, f"It names {what}, “{name}”.") for words in _ways_to_say(name, common))


def _names(inputs: Inputs) -> Iterator[tuple[str, str]]:
    for entry in inputs.entries:
        yield entry.company, "an employer"
        yield entry.name, "a project"
    yield from ((education.school, "a school") for education in inputs.profile.education)
    yield inputs.profile.location.partition(",")[0], "where the candidate lives"
    yield inputs.profile.name, "the candidate"


def _ways_to_say(name: str, common: frozenset[str]) -> Iterator[Words]:
    """In full, run together, by any word that is particular to it, and by its initials."""
    words = _words(name)
    yield words
    yield ("".join(words),)
    yield from ((word,) for word in words if len(word) >= _SHORTEST_WORD and word not in common)
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    if len(initials) >= _SHORTEST_WORD and initials.casefold() not in common:
        yield _words(initials)


def _words(text: str) -> Words:
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if unicodedata.category(c) not in {"Mn", "Cf"})
    return tuple(words_in_any_script("".join(letters)))


def _runs(words: Words, length: int) -> Iterator[Words]:
    return (words[start : start + length] for start in range(len(words) - length + 1))
