"""Tools and certificates that the vocabulary lacks, recognised by their shape and their place in the sentence."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from hermes_resume.engine.posting.ordinary import is_filler, is_ordinary
from hermes_resume.engine.posting.passages import Passage
from hermes_resume.engine.posting.patterns import cue, lower
from hermes_resume.engine.vocabulary import TermSpan
from hermes_resume.engine.vocabulary.places.gazetteer import gazetteer, name_key

_NAME_WORD = r"[a-z]{0,2}[A-Z][A-Za-z0-9]*+(?:[.-][A-Za-z0-9]++){0,2}[+#]{0,2}"
_NAME = re.compile(rf"(?<![\w'&#$@.-]){_NAME_WORD}(?: {_NAME_WORD}){{0,5}}+(?![\w'&])")
_TOOL_BEFORE = cue("tool_before", then=r" ?$")
_TOOL_AFTER = cue("tool_after")
_CREDENTIAL = re.compile(r"(?i:certificat(?:e|ion)s?|certified|licen[cs]e|licensure|credential|endorsement)\b")
_CERTIFIED_IN = re.compile(r"certifi\w+ ?(?:in|as an?|such as|like|:|\((?:e\.g\.?,?)?) ?$")
# One item that nobody recognised may stand between two that were.
_LIST_GAP = re.compile(r"(?:, [\w.-]+(?=,))? ?(?:[,/]|,? ?(?:and|or|and/or|&) ) ?")
_MAKERS = ("Microsoft ", "MS ", "Adobe ", "Google ", "Apache ", "Amazon ", "IBM ", "Autodesk ")
_ENDS_ITEM = re.compile(r" ?(?:$|[,/;.()\d]|(?:and|or|etc|is|are|preferred|required|experience|a plus|for|to)\b)")
_NOT_ABOUT_TOOLS = re.compile(
    r"degree|diploma|bachelor|universit|time ?zone|located|based in|reside|citizen|clearance"
    r"|(?:companies|clients|customers|brands|firms) (?:like|such as|including)"
)
_CERTIFICATION = re.compile(r" [Cc]ertifications?\b")
_LONGEST_TOOL = 3
_REACH = 60


class Surroundings:
    """What the rest of the posting says about a capitalised word."""

    def __init__(self, passages: Sequence[Passage], company: str) -> None:
        self._passages = passages
        self._company = set(company.casefold().replace(",", " ").split()[:2])

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(" ".join(passage.text for passage in self._passages).replace(",", " ").split())

    @cached_property
    def _introduced(self) -> frozenset[str]:
        """The employer, its products and its customers are named where it speaks of itself."""
        about = (passage.text for passage in self._passages if passage.section in {"about", "benefits", "legal"})
        return frozenset(" ".join(about).replace(",", " ").replace("'s", " ").split())

    def is_employer(self, name: str) -> bool:
        return name.casefold().partition(" ")[0] in self._company

    def is_distinctive(self, word: str) -> bool:
        if word in self._introduced or self.is_employer(word):
            return False
        return not (is_ordinary(word) or (word.istitle() and word.lower() in self._words))


def unlisted_terms(passage: Passage, known: Sequence[TermSpan], surroundings: Surroundings) -> list[TermSpan]:
    text = passage.text
    if passage.is_heading or (text.isupper() and "," not in text):
        return []
    found: list[TermSpan] = []
    waiting: list[TermSpan] = []
    for start, end in _names_outside(text, known):
        words = text[start:end].split()
        if span := _as_credential(text, start, end, surroundings):
            found.append(span)
        elif len(words) <= _LONGEST_TOOL and _could_be_tool(text, start, end, surroundings):
            span = TermSpan(start, end, text[start:end], "tool")
            (found if _is_introduced(text, start, end) else waiting).append(span)
    sure = [*found, *(span for span in known if span.kind != "practice")]
    return found + _listed_with(text, waiting, sure) if waiting and sure else found


def with_certification(text: str, span: TermSpan) -> TermSpan:
    """Knowing Salesforce is not a "Salesforce certification". A numbered standard certifies firms, not people."""
    after = _CERTIFICATION.match(text, span.end)
    if not after or span.kind not in {"tool", "practice"} or span.name[-1].isdigit():
        return span
    if not _ENDS_ITEM.match(text, after.end()):
        return span
    return TermSpan(span.start, after.end(), f"{span.name} certification", "certificate")


def _names_outside(text: str, known: Sequence[TermSpan]) -> Iterator[tuple[int, int]]:
    """Runs of capitalised words that hold no known term, and don't spell out or abbreviate the one beside them."""
    ends = [span.end for span in known]
    for name in _NAME.finditer(text):
        start, end = name.span()
        following = bisect_right(ends, start - 3)
        beside = known[following : following + 2]
        if not any((span.start < end and start < span.end) or _abbreviates(text, span, start, end) for span in beside):
            yield start, end


def _abbreviates(text: str, span: TermSpan, start: int, end: int) -> bool:
    is_bracketed_after = text[span.end : start] == " (" and text[end : end + 1] == ")" and text[start:end].isupper()
    return is_bracketed_after or (text[end : span.start] == " (" and text[span.end : span.end + 1] == ")")


def _as_credential(text: str, start: int, end: int, around: Surroundings) -> TermSpan | None:
    name = text[start:end]
    if after := _CREDENTIAL.match(text, end + 1):
        end = after.end()
    elif not (_CREDENTIAL.search(name) or _CERTIFIED_IN.search(lower(text[max(0, start - 30) : start]))):
        return None
    words = name.split()
    while words and is_filler(words[0]) and words[0] != "Certified":
        start += len(words.pop(0)) + 1
    telling = [word for word in words if not is_filler(word)]
    if not telling or len(text[start:end].split()) > 6 or _is_place(" ".join(telling)):
        return None
    is_named = len(telling) > 1 or around.is_distinctive(telling[0]) or (start > 0 and len(text[start:end].split()) > 1)
    return TermSpan(start, end, text[start:end], "certificate") if is_named else None


def _could_be_tool(text: str, start: int, end: int, surroundings: Surroundings) -> bool:
    name = text[start:end]
    words = name.split()
    if len(name) < 3 or not any(map(surroundings.is_distinctive, words)) or any(map(surroundings.is_employer, words)):
        return False
    if is_filler(words[0]) or f"{name} " in _MAKERS or _is_place(name):
        return False
    return not _NOT_ABOUT_TOOLS.search(lower(text[max(0, start - 2 * _REACH) : end + _REACH]))


def _is_introduced(text: str, start: int, end: int) -> bool:
    if text.startswith(_MAKERS, start, end):
        return True
    if _TOOL_AFTER.match(lower(text[end + 1 : end + 15])) and (start > 0 or not text[start:end].istitle()):
        return True
    return bool(_ENDS_ITEM.match(text, end) and _TOOL_BEFORE.search(lower(text[max(0, start - _REACH) : start])))


def _listed_with(text: str, waiting: Sequence[TermSpan], sure: Sequence[TermSpan]) -> list[TermSpan]:
    """A name in a list with a tool is a tool, and one in a list with a certificate is a certificate."""
    ordered = sorted([*waiting, *sure])
    kinds = {span.start: span.kind for span in sure}
    for spans in (ordered, ordered[::-1]):
        for settled, span in pairwise(spans):
            if settled.start in kinds and span.start not in kinds:
                gap = text[min(settled.end, span.end) : max(settled.start, span.start)]
                if _LIST_GAP.fullmatch(gap) and _ENDS_ITEM.match(text, span.end):
                    kinds[span.start] = "tool" if kinds[settled.start] == "tool" else "certificate"
    return [span._replace(kind=kinds[span.start]) for span in waiting if span.start in kinds]


def _is_place(name: str) -> bool:
    key, known = name_key(name), gazetteer()
    return key in known.countries or key in known.states or key in known.cities or name in known.state_codes
