"""Whether words that could cause a skip are a plain statement about this job.

A reader finds the words of its subject. What the sentence does with them is judged here, the same way for all.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.text import Finding, PostingText, Sentence, field_sentence
from hermes_resume.language.words import is_person, tokens

T = TypeVar("T")
Span = tuple[int, int]
# `aside` is a wish, a perk, or about someone else.
Stance = Literal["plain", "unclear", "denied", "aside"]

_PATTERNS = Patterns("statements")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_RELATIVE = re.compile(r"\bwho(?:se)?\b")
_OR = re.compile(r"\bor\b|\bin lieu of\b")
# Keeps the work on one endless sentence in proportion to its length.
_REACH = 250
# Brackets with more words than this speak of something of their own.
_LONGEST_VERDICT = 2
_NEAR = 4


class Statement(NamedTuple):
    """Words of a sentence, with the rest of their clause."""

    sentence: Sentence
    span: Span
    before: str
    after: str
    next_clause: str

    @property
    def words(self) -> str:
        return self.sentence.lowered[slice(*self.span)]

    @property
    def clause(self) -> str:
        return self.before + self.words + self.after

    @property
    def quote(self) -> str:
        return self.sentence.quote(*self.span)

    @property
    def is_answered_no(self) -> bool:
        return bool(_PATTERNS["no"].match(self.sentence.lowered, self.span[0] + len(self.words.rstrip(": "))))

    @property
    def is_negated(self) -> bool:
        """Two negations cancel: "Applicants without a clearance won't be considered"."""
        if self.is_answered_no:
            return True
        negations = len(_PATTERNS["negation"].findall(self.before + self.words))
        return (negations + bool(_PATTERNS["negation_after"].search(self.after))) % 2 == 1

    @property
    def is_taken_back(self) -> bool:
        return bool(_PATTERNS["taken_back"].match(self.next_clause))

    @property
    def is_about_others(self) -> bool:
        lead = self.before
        turns = [found.end() for found in _PATTERNS["someone_else"].finditer(lead)]
        for found in _PATTERNS["company"].finditer(lead):
            following = tokens(lead[found.end() :])[: _NEAR + 1]
            # In "Join our team as a nurse with 5 years", the last one named is the candidate.
            if ("who" in following or any(map(is_person, following))) and "as" not in following:
                turns.append(found.end())
        if not turns:
            return False
        since = (lead + self.words)[max(turns) :]
        return not (_PATTERNS["candidate"].search(since) or _PATTERNS["seeking"].search(_RELATIVE.split(since)[0]))

    @property
    def is_perk(self) -> bool:
        return bool(_PATTERNS["perk"].search(self.before))

    @property
    def is_given(self) -> bool:
        """Surely a perk, as "Free German lessons" is and "Teach courses in German" isn't."""
        return bool(_PATTERNS["perk"].fullmatch(self.sentence.lowered[: self.span[0]].strip()))

    @property
    def is_unclear(self) -> bool:
        """A question, a condition, a hedge, or a rule for some jobs that may not hold for this one."""
        return bool(
            _PATTERNS["open_question"].search(self.sentence.lowered, self.span[1])
            or _PATTERNS["exception"].match(self.next_clause)
            or _PATTERNS["condition"].match(self.before)
            or _PATTERNS["hedge"].search(self.clause)
            or _PATTERNS["other_jobs"].search(self.clause)
        )

    @property
    def stance(self) -> Stance:
        """For the terms of the job: where, how, and for what pay."""
        if self.is_about_others:
            return "aside"
        if self.is_negated:
            return "denied"
        return "unclear" if self.is_unclear else "plain"

    @property
    def stance_as_demand(self) -> Stance:
        """For what the candidate must have, which a wish or a perk isn't."""
        if self.is_taken_back:
            return "aside"
        # In "Fluent German, Dutch is a plus", the wish is for something else.
        own = self.before.rpartition(",")[2] + self.words + re.split(r", (?=\w+ \w)| with ", self.after)[0]
        is_offered = self.sentence.section in ("preferred", "benefits") or self.is_perk
        is_optional = is_offered or _PATTERNS["wish"].search(own)
        if is_optional and not self.is_negated and not _PATTERNS["demand"].search(self.before + self.words):
            is_insisted = _PATTERNS["demand"].search(self.after) and not _PATTERNS["wish"].search(own)
            return self.stance if is_insisted else "aside"
        return self.stance

    @property
    def alternatives(self) -> list[str]:
        """The opening words of each other choice that the sentence gives."""
        *earlier, lead = _OR.split(self.before)
        later = _OR.split(f"{self.after} {self.next_clause}" if self.next_clause[:3] == "or " else self.after)[1:]
        choices = [" ".join(choice.split()[: _NEAR + 1]) for choice in later]
        return [*(earlier if len(lead.split()) <= _NEAR and " and " not in lead else ()), *choices]


def statement_at(sentence: Sentence, span: Span) -> Statement:
    start, end = span
    before, after = sentence.lowered[max(0, start - _REACH) : start], sentence.lowered[end : end + _REACH]
    if before.rfind("(") > before.rfind(")"):
        before, after = before.rpartition("(")[2], after.partition(")")[0]
    before, after = (_BRACKETS.sub(_verdict, side) for side in (before, after))
    own, following, *_ = [*_PATTERNS["clause_break"].split(after), ""]
    # A break may look ahead into the words themselves.
    breaks = _PATTERNS["clause_break"].finditer(before + sentence.lowered[start:end])
    opening = max((found.end() for found in breaks if found.end() <= len(before)), default=0)
    return Statement(sentence, span, before[opening:], own, following.strip())


def statements(pattern: re.Pattern[str], sentences: Iterable[Sentence]) -> Iterator[Statement]:
    """Each match that stays within one clause."""
    for sentence in sentences:
        start = 0
        for stop in [*_PATTERNS["clause_break"].finditer(sentence.lowered), None]:
            if match := pattern.search(sentence.lowered, start, stop.start() if stop else len(sentence.lowered)):
                yield statement_at(sentence, match.span())
            start = stop.end() if stop else start


def statement_naming(name: str, context: str, text: PostingText) -> Statement:
    """For a term that was read elsewhere, and is known by its sentence."""
    sentence = next((found for found in text.sentences if context in found.text), field_sentence(context))
    sentence = text.with_value(sentence) if sentence in text.sentences else sentence
    start = sentence.lowered.find(name.lower())
    return statement_at(sentence, (start, start + len(name)) if start >= 0 else (0, 0))


def settle(value: T, said: Sequence[tuple[Statement, Stance]], against: str = "") -> Finding[T] | None:
    """The value if it is said at all, with a doubt unless it is said plainly and nothing speaks `against` it."""
    quotes = {stance: statement.quote for statement, stance in reversed(said)}
    if "plain" in quotes:
        return Finding(value, quotes["plain"], against or quotes.get("denied", ""))
    if "unclear" in quotes and "denied" not in quotes:
        return Finding(value, quotes["unclear"], quotes["unclear"])
    return None


def _verdict(brackets: re.Match[str]) -> str:
    return brackets[1] if len(brackets[1].split()) <= _LONGEST_VERDICT else ""
