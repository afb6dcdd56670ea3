"""Whether Go, R, Excel or Spark names a tool in this sentence."""

import re

from hermes_resume.engine.vocabulary.index import Spelling

_REACH = 30
_LIST_SEPARATOR = re.compile(r" ?(?:[,/;|&(]|, (?:and|or) |and |or |and/or )? ?")
_LABEL_BEFORE = re.compile(
    r"\b(?:series|class|type|grade|level|part|plan|tier|vitamin|hep|hepatitis|schedule|section|suite|building|appendix"
    r"|exhibit|option|shift|category|group|unit|phase|title|medicare) $|[&°]$|\b[a-z]\.$|& $(?<=\b\w & )",
    re.IGNORECASE,
)
_COMPOUND_AFTER = re.compile(
    r"-(?!based|driven|powered|certified|licensed|[A-Z]{2})\w|\.[A-Z]\b|'[a-z]| & [A-Z]\b| suite"
)
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?] |\n)\W*$")
_ENDS_ITEM = re.compile(r" ?(?:$|[,/;.:()|&\n]|and\b|or\b|etc|\d)")
_NAMES_A_SKILL = re.compile(
    r"[ -](?:experience|skills?|knowledge|proficiency|expertise|programming|develop|engineer|framework|certifi|licen"
    r"|is |are |preferred|required|users?\b|admin|scripting|language|code\b|services?\b|based|apps?\b|applications)",
    re.IGNORECASE,
)
_INTRODUCED = re.compile(
    r"\b(?:with|in|using|of|as|like|including|advanced|intermediate|basic|strong) $", re.IGNORECASE
)
# MS is also Microsoft, and MA a state.
_DEGREE = re.compile(
    r"BS\b|BA\b(?! [a-z]+(?<!in)(?<!or)(?<!degree)\b)"
    r"|[A-Z]{2}(?: in [A-Za-z]| degree|(?: or | ?/ ?|, )(?:Ph|B[SA.]|M[SA.]))"
)
_NAME_BEFORE = re.compile(r"[a-z,] [A-Z][a-z]+ $")
_NAME_AFTER = re.compile(r" [A-Z][a-z]")


def reads_as_name(text: str, start: int, end: int, spelling: Spelling) -> bool:
    written = text[start:end]
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    if spelling.kind == "certificate" and len(written) == 2:
        return bool(_DEGREE.match(text, start)) or (written.isupper() and before.endswith(("BS/", "BA/", "BS or ")))
    if spelling.text.isupper() and len(spelling.text) > 1:
        shouted = (before + after).isupper() and len((before + after).split()) > 3 and "," not in before + after
        return written.removesuffix("s").isupper() and not shouted
    if not written[0].isupper() or _is_part_of_something(before, after):
        return False
    if _NAMES_A_SKILL.match(after):
        return True
    if _OPENS_SENTENCE.search(before):
        return not after.strip(". ") and (len(written) > 2 or not before)
    if _INTRODUCED.search(before) and len(written) > 2:
        return True
    if len(written) == 1 and (before.endswith("(") and after.startswith(")")):
        return False
    return not (_NAME_BEFORE.search(before) or _NAME_AFTER.match(after))


def is_listed_with(text: str, start: int, end: int, spelling: Spelling, between: str) -> bool:
    """Beside a sure term, `between` apart, any case will do: "sql, excel and tableau"."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    if not _LIST_SEPARATOR.fullmatch(between) or _is_part_of_something(before, after):
        return False
    if text[start].isupper():
        return not spelling.text.isupper() or len(spelling.text) == 1 or (end - start > 2 and between != " ")
    return between != " " and spelling.kind == "tool" and bool(_ENDS_ITEM.match(after) or _NAMES_A_SKILL.match(after))


def _is_part_of_something(before: str, after: str) -> bool:
    return bool(_COMPOUND_AFTER.match(after) or _LABEL_BEFORE.search(before))
