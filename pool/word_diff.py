"""The words that differ between two texts, for showing a change."""

import re
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

# Matching takes quadratic time at worst, so a longer stretch of differences is shown as one replacement.
MAX_COMPARED_TOKENS = 1000
_TOKEN = re.compile(r"\w+(?:[.,'’]\w+)*[%+#]*|\s+|.")


class DiffPart(NamedTuple):
    kind: Literal["same", "removed", "added"]
    text: str


def word_diff(before: str, after: str) -> list[DiffPart]:
    """The spans that aren't `added` join into `before`, and those that aren't `removed` into `after`."""
    spans: list[DiffPart] = []
    for old, new in _stretches(_TOKEN.findall(before), _TOKEN.findall(after)):
        spans += [DiffPart("same", old)] if old == new else [DiffPart("removed", old), DiffPart("added", new)]
    return [span for span in spans if span.text]


def _stretches(old: list[str], new: list[str]) -> list[tuple[str, str]]:
    start = _shared_start(old, new)
    end = _shared_start(old[start:][::-1], new[start:][::-1])
    old_middle, new_middle = old[start : len(old) - end], new[start : len(new) - end]
    pairs = [(old[:start], new[:start]), *_paired(old_middle, new_middle), (old[len(old) - end :],) * 2]
    return [("".join(pair[0]), "".join(pair[1])) for pair in pairs]


def _shared_start(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (one, other) in pairs if one != other), min(len(old), len(new)))


def _paired(old: list[str], new: list[str]) -> list[tuple[list[str], list[str]]]:
    if max(len(old), len(new)) > MAX_COMPARED_TOKENS:
        return [(old, new)]
    pairs = []
    old_at = new_at = 0
    for old_start, new_start, size in SequenceMatcher(str.isspace, old, new).get_matching_blocks():
        shared = old[old_start : old_start + size]
        # A space that two changed words happen to share would cut one change in two.
        if "".join(shared).strip():
            pairs += [(old[old_at:old_start], new[new_at:new_start]), (shared, shared)]
            old_at, new_at = old_start + size, new_start + size
    return [*pairs, (old[old_at:], new[new_at:])]
