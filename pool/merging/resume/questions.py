"""Where a resume and the set-up disagree, and what the operator chose."""

import hashlib
from collections.abc import Mapping
from typing import Literal, NamedTuple

from pool.merging.resume.past import Past, gist

Choice = Literal["keep", "take", "both"]


class Difference(NamedTuple):
    subject: str
    cause: str
    # Empty where the set-up no longer has the thing.
    ours: str
    theirs: str
    may_keep_both: bool = False
    # What happens with no answer.
    suggested: Choice = "keep"

    @property
    def key(self) -> str:
        """A digest of both values, so a choice never carries over to one that the person hasn't seen."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


class Questions:
    """Records each difference, and returns the person's answer to it, or its suggestion until there is one."""

    def __init__(self, past: Past, answers: Mapping[str, str]) -> None:
        self.past = past
        self.answers = answers
        self.asked: dict[str, Difference] = {}

    def choose(self, difference: Difference) -> Choice:
        self.asked[difference.key] = difference
        answer = self.answers.get(difference.key, difference.suggested)
        return "take" if answer == "take" else "both" if answer == "both" and difference.may_keep_both else "keep"

    def brings_back(self, subject: str, text: str) -> bool:
        return self.choose(Difference(subject, "This was changed or removed earlier.", "", text)) == "take"

    def admits(self, subject: str, text: str) -> bool:
        return not self.past.held(text) or self.brings_back(subject, text)

    def detail(self, subject: str, item_id: str, ours: str, theirs: str) -> str:
        """Like `value`, for a field that many items share, such as a location: only this item's past counts."""
        if ours or not theirs:
            return self.value(subject, ours, theirs)
        return theirs if (item_id, theirs) not in self.past.details or self.brings_back(subject, theirs) else ""

    def value(self, subject: str, ours: str, theirs: str) -> str:
        if not theirs or gist(ours) == gist(theirs):
            return ours
        if not ours:
            return theirs if self.admits(subject, theirs) else ""
        return theirs if self.choose(Difference(subject, "They differ.", ours, theirs)) == "take" else ours
