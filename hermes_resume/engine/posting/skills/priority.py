"""How much one skill is wanted, by the words around it in its sentence."""

import re
from functools import cached_property
from typing import Literal

from hermes_resume.engine.posting.patterns import cue, lower
from hermes_resume.engine.values.reading import Priority
from hermes_resume.engine.vocabulary import TermSpan, implied_by

_DESCRIBES = cue("describes")
_STUDIES = cue("studies")
_AFTER_STUDIES = cue("after_studies")
_PREFERRED_AFTER = cue("preferred_after")
_PREFERRED_BEFORE = cue("preferred_before")
_REQUIRED = cue("required")
_NEEDLESS_AFTER = cue("needless_after")
_NEEDLESS_BEFORE = cue("needless_before")
_LATER = cue("later")
_OR_EQUIVALENT = cue("or_equivalent")
_HOLDS_LICENCE = cue("holds_licence")
_COLLEAGUE = cue("colleague", then="$")
_PEOPLE_BEFORE = cue("people_before", then="$")
_PEOPLE_AFTER = cue("people_after")
_MODIFIES = re.compile(r"-(?:enabled|powered|driven|first|native|focused|led)\b| degree\b")
_NEW_SUBJECT = re.compile(r"\b(?:to|on|in|of|for|using|through|experience|strong|excellent)\b")
_OR_LATER = re.compile(r"[^;]*; or ")
_Meaning = Literal["required", "preferred", "needless"]
_CUES_AFTER: tuple[tuple[re.Pattern[str], _Meaning], ...] = (
    (_PREFERRED_AFTER, "preferred"),
    (_NEEDLESS_AFTER, "needless"),
    (_REQUIRED, "required"),
)
_ANY_CUE = cue("preferred_after", "preferred_before", "required", "needless_after", "needless_before")
_BRACKETS = re.compile(r"\([^()]*\)")
_CLAUSE_BREAK = re.compile(r";|, (?:but|though|although|while)(?! not)|, (?:and|with) (?=experience|knowledge|famil)")
_NEXT_ASK = re.compile(r"(?:,| and| with) (?:\w+ )?(?:experience|knowledge|familiarity|exposure) (?:with|in|of|to)\b")
# A cue reaches no further than this, which also keeps a sentence of any length linear.
_REACH = 250
_SHORT_LINE = 60


class PriorityCues:
    def __init__(self, text: str, priority: Priority) -> None:
        self.text = lower(text)
        self.priority = priority
        self.has_cues = _ANY_CUE.search(self.text) is not None

    @cached_property
    def describes(self) -> re.Match[str] | None:
        return _DESCRIBES.search(self.text) if self.priority != "mentioned" else None

    @cached_property
    def studies(self) -> re.Match[str] | None:
        return _STUDIES.search(self.text)

    def priority_of(self, span: TermSpan) -> Priority | None:
        """None if the posting says that the skill isn't needed."""
        before = self.text[max(0, span.start - _REACH) : span.start]
        after = self.text[span.end : span.end + _REACH]
        priority = self._stated(before, after) if self.has_cues else self.priority
        if priority is None or priority == "mentioned":
            return priority
        if span.kind == "practice" and _is_not_the_skill(before, after):
            return "mentioned"
        if span.kind in {"tool", "practice"}:
            return "mentioned" if self._is_aside(span) else priority
        if priority == "preferred":
            return priority
        if _is_degree(span.name):
            return "preferred" if _OR_EQUIVALENT.search(after) else priority
        otherwise = _OR_LATER.match(after)
        if _LATER.search(_clause_before(before)) or _LATER.search(after if otherwise else _clause_after(after)):
            return "preferred"
        if span.kind == "licence" and not self._asks_to_hold(span, before, after):
            return "mentioned"
        return priority

    def _is_aside(self, span: TermSpan) -> bool:
        """A field of study, something the team uses, or something to learn."""
        if self.describes and self.describes.end() <= span.start:
            return not _AFTER_STUDIES.search(self.text, max(self.describes.end(), span.start - _REACH), span.start)
        if span.kind == "practice" and self.studies and 0 <= span.start - self.studies.end() < _REACH:
            return not _AFTER_STUDIES.search(self.text, self.studies.end(), span.start)
        return False

    def _asks_to_hold(self, span: TermSpan, before: str, after: str) -> bool:
        if _COLLEAGUE.search(before[-30:]) and not _HOLDS_LICENCE.match(after.lstrip()):
            return False
        is_bare = len(self.text) < _SHORT_LINE and "experience" not in self.text
        return is_bare or bool(_HOLDS_LICENCE.search(self.text, max(0, span.start - _REACH), span.end + _REACH))

    def _stated(self, before: str, after: str) -> Priority | None:
        """The nearest scope with a cue decides: the term's own brackets, brackets right after it, then its clause."""
        opened = before.rfind("(")
        if opened > before.rfind(")"):
            inside, _, after = after.partition(")")
            scopes = [(_clause_before(before[opened + 1 :]), _clause_after(inside))]
            before = before[:opened]
        else:
            aside = _BRACKETS.match(after.lstrip())
            is_remark = aside and (_PREFERRED_AFTER.match(aside[0], 1) or _REQUIRED.match(aside[0], 1))
            scopes = [("", aside[0])] if aside and is_remark else []
        closing = _BRACKETS.search(after) if after.rstrip(".").endswith(")") else None
        remark = closing[0] if closing and len(closing[0]) < 20 and _PREFERRED_AFTER.match(closing[0], 1) else ""
        scopes.append((_clause_before(_BRACKETS.sub("", before)), _clause_after(_BRACKETS.sub("", after) + remark)))
        for left, right in scopes:
            if stated := _cue_in(left, right):
                return None if stated == "needless" else stated
        return self.priority


def _is_not_the_skill(before: str, after: str) -> bool:
    """In "the Sales team", "an AI-powered product" and "a Physics degree", a field only describes something else."""
    if _MODIFIES.match(after) or _PEOPLE_AFTER.match(after, 1):
        return True
    people = _PEOPLE_BEFORE.search(before)
    return bool(people and not _NEW_SUBJECT.search(people[0]))


def _cue_in(before: str, after: str) -> _Meaning | None:
    denial = _NEEDLESS_BEFORE.search(f"{before}it{after[:40]}")
    if denial and denial.start() < len(before):
        return "needless"
    if _PREFERRED_BEFORE.search(f"{before}it") or _PREFERRED_AFTER.match(before.lstrip()):
        return "preferred"
    # A cue past "ideally" or "and experience with" speaks of what those introduce.
    ends = [match.start() for pattern in (_PREFERRED_BEFORE, _NEXT_ASK) if (match := pattern.search(after))]
    own = after[: min(ends, default=len(after))]
    found = [(match.start(), meaning) for pattern, meaning in _CUES_AFTER if (match := pattern.search(own))]
    return min(found)[1] if found else None


def _clause_before(text: str) -> str:
    return _CLAUSE_BREAK.split(text)[-1]


def _clause_after(text: str) -> str:
    return _CLAUSE_BREAK.split(text, maxsplit=1)[0]


def _is_degree(name: str) -> bool:
    return "High school diploma" in implied_by(name)
