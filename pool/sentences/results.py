"""Whether a clause reports an achievement with no doer: "Waste fell from 9% to 4%", "Two schools adopted it"."""

import re

from pool.sentences.lexicon import any_of, is_past, pattern, straighten, words

_FIGURE = re.compile(rf"(?<![\w.])(?!(?:19|20)\d\d\b)\d|\b{any_of('amounts')}\b", re.IGNORECASE)
_ABOUT_THE_WORK = re.compile(
    rf"(?:it|this|that|they|these|(?:the|this|that|these|my|our) (?:[\w-]+ ){{0,2}}{any_of('works')}s?)"
    rf" (?:now |also |still |has |have )?(?!{any_of('auxiliaries')}\b|costs?\b|took\b|takes\b)[a-z]",
    re.IGNORECASE,
)


def is_result(clause: str) -> bool:
    clause = straighten(clause)
    first = clause.partition(" ")[0].lower()
    # With the candidate as its doer, a clause is an action or nothing.
    if first == "i" or (is_past(first) and first in words("light_verbs")) or pattern("not_results").search(clause):
        return False
    if pattern("uptake").search(clause):
        return True
    measured = _ABOUT_THE_WORK.match(clause) or pattern("changes").search(clause)
    return bool(measured and _FIGURE.search(clause))
