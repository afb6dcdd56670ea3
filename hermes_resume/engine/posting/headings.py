"""Which lines are headings, and what kind of section each one opens."""

import re
from typing import Literal, NamedTuple

from hermes_resume.engine.posting.ordinary import word_list
from hermes_resume.engine.posting.patterns import pattern_file

# `opening` is whatever stands before the first heading; `stack` is what the team uses, without asking for it.
Section = Literal[
    "opening", "about", "role", "duties", "required", "preferred", "stack", "conditions", "benefits", "legal"
]


class Heading(NamedTuple):
    section: Section
    weak: bool

    def section_after(self, current: Section) -> Section:
        return current if self.weak and current == "preferred" else self.section


_DATA = pattern_file("headings")
_WORDS = word_list("headings") | {"&", "/", "-", "–"}
_PATTERNS = [(re.compile(row["pattern"]), Heading(row["name"], row.get("weak", False))) for row in _DATA["sections"]]
HEADING_START = re.compile("|".join(_DATA["starts"]))
_NEVER_LAST = word_list("connectives") - {"have", "for", "are", "plus", "be"}
_LONGEST = 14
_PUNCTUATION = ":?!.…,()- "


def read_heading(text: str, *, prominent: bool) -> Heading | None:
    if len(text) > 110:
        return None
    words = text.lower().replace("/", " / ").split()
    if prominent or text.endswith((":", "?", "…", "...")):
        shaped = len(words) <= _LONGEST
    else:
        names_company = words[0] in {"about", "why"} and len(words) <= 4
        shaped = names_company or (not text.endswith(".") and all(word.strip(",()!") in _WORDS for word in words))
    return _classify(text) if shaped else None


def split_leading_heading(text: str) -> tuple[str, str] | None:
    """A heading run into the line after it: "Requirements: Two years" or "What you bring Two years"."""
    label, colon, rest = text.partition(":")
    if colon and rest.strip() and len(label) < 60 and (heading := read_heading(label or colon, prominent=False)):
        # "Experience: 3 years" and "Salary: $90,000" are fields, whose values mean nothing alone.
        is_field = heading.weak or heading.section in {"conditions", "benefits"} or "experience" in label.lower()
        if not is_field or label.lower().endswith(("benefits", "offer", "perks")):
            return label + colon, rest.strip()
        return None
    words = text.split(" ", 8)
    run = next((index for index, word in enumerate(words) if word.lower() not in _WORDS), len(words) - 1)
    for length in range(run, 0, -1):
        following, label = words[length][0], " ".join(words[:length])
        if (following.isupper() or following.isdigit()) and words[length - 1].lower() not in _NEVER_LAST:
            heading = _classify(label)
            if heading and not heading.weak and _stands_alone(label):
                return label, " ".join(words[length:])
    return None


def _stands_alone(label: str) -> bool:
    """ "Must have" and "You will need" before a capital begin a sentence; "Must Have" and "What you need" don't."""
    if label.istitle() or label.isupper():
        return label.lower() not in {"about", "preferred", "required", "ideally", "salary", "pay", "physical"}
    return not label.lower().startswith(("must", "you ", "you'", "we ", "we'", "the ", "this ", "experience"))


def _classify(text: str) -> Heading | None:
    label = text.lower().strip(_PUNCTUATION)
    return next((heading for pattern, heading in _PATTERNS if pattern.search(label)), None)
