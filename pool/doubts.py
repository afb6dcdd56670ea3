"""General signs that a line may not be meant for an employer.

They only choose which lines start unticked. A person confirms every line, so a remark that slips past calls for no
new pattern here.
"""

import re

from hermes_resume.language.clauses import has_other_doer, is_action
from hermes_resume.language.verbs import is_past
from hermes_resume.language.words import straighten, tokens

PRIVATE = "Looks private"
CAVEAT = "Has a caveat"

_PRIVATE = re.compile(
    # A label, or a word set apart from its sentence: "Salary: $74,000", "(confidential)", "// private".
    r"(?:^|[(\[;]|[.!] |\s[-–—/]+) ?(?:strictly )?"
    r"(?:private|confidential|secret|nda|notes?(?: to self)?|salary|pay|(?:supervisor|manager|boss)(?:'s name)?"
    r"|(?:\w+ing|hourly) (?:salary|pay|rate)|reasons? for leaving) ?(?:[:)\]]|\.?$)"
    r"|\bunder (?:an )?nda\b|\boff the record\b|\bpassword (?:is|was)\b|\bpassword:|~~| // |(?-i:\bTODO\b|\bFIXME\b)"
    r"|\b(?:do not|don't) (?:print|put|mention|include|name|share|contact)\b"
    r"|\bmy (?:own )?(?:salary|pay|boss|manager|health|family|father|mother|wife|husband|son|daughter)\b",
    re.IGNORECASE,
)
# Denied of the writer or of their own work. "Never missed a deadline" and "people who don't code" are no caveats.
_CAVEAT = re.compile(
    r"(?:^|[,;:(—–] ?|\b(?:but|though|although|and) )(?:I|it|we|they|this|that)\b"
    r"(?:(?:'\w+)? (?:only|just)\b|[\w' -]{0,40}?(?:\bnot|\bnever|\bcannot|n't)\b)"
    r"|\b(?:but|though|although) (?:never|not|\w+n't)\b|\b(?:never|not) \w+ it\b"
    r"|^(?:not|did not|didn't)\b|\b(?:none of my|not (?:mine|sure))\b",
    re.IGNORECASE,
)
_STATE = re.compile(r"I(?: am|'m| was) (?!responsible|in charge|an? |the )(\w+)")
_FIGURE = re.compile(r"(?<![\w.])(?!(?:19|20)\d\d\b)\d|\b(?:two|three|half|twice|doubled|halved)\b", re.IGNORECASE)
_BRACKETS = re.compile(r"\(([^()\d]{15,200})\)")


def doubt_about(line: str) -> str:
    """The reason in a few words, or nothing."""
    line = straighten(line)
    if _PRIVATE.search(line):
        return PRIVATE
    if _CAVEAT.search(line):
        return CAVEAT
    if line.endswith("?") or re.search(r"(?<!\w)\[[^\[\]]{0,300}\]", line) or _has_remark(line):
        return "Holds a remark or a blank"
    if (state := _STATE.match(line)) and not is_past(state[1]):
        return "Is about the person, not their work"
    return "Is about someone else" if has_other_doer(line) and not _FIGURE.search(line) else ""


def is_deed(sentence: str) -> bool:
    """For prose, where no bullet says so: it tells what was done or gives a figure, and raises no doubt."""
    said = [word.lower() for word in tokens(sentence)]
    has_verb = any(word in {"it", "was", "were"} or is_past(word) for word in said)
    tells_of_work = is_action(sentence) or said[:1] == ["i"] or (has_verb and _FIGURE.search(sentence))
    return bool(tells_of_work) and not doubt_about(sentence)


def _has_remark(line: str) -> bool:
    """A clause in round brackets, as against a list or a figure: "(made this number up)", but not "(S3, RDS)"."""
    remarks = (tokens(found[1]) for found in _BRACKETS.finditer(line))
    return any(len(said) > 3 and said[0].islower() and any(map(is_past, said)) for said in remarks)
