"""The title and employer of a posting that came as bare text. A wrong title would skip the job, so doubt gives none."""

import re
from collections.abc import Iterator

from hermes_resume.engine.places import parse_location
from hermes_resume.engine.read.text import PostingText, Sentence, load_wording
from hermes_resume.engine.titles import names_an_occupation

_WORDING = load_wording("header")
_CAPITALISED = re.compile(r"(?<!\S)[A-Z][\w/+#.&'-]*(?: (?:(?:of|and|&|-) )?[A-Z][\w/+#.&'-]*)*")
_SEPARATOR = re.compile(r", | [-–—·] | \(")
_WORKPLACE = re.compile(r"(?:remote|hybrid|on-?site)\b", re.IGNORECASE)
_OPENING_LINES = 12
_TITLE_LINES = 4
_LONGEST_LINE = 400
_LONGEST_TITLE = 12
_LONGEST_COMPANY = 6


def read_title(text: PostingText) -> str:
    opening = _opening(text)
    headlines = (
        _without_employer(part.strip(" -"))[0]
        for sentence in opening[:_TITLE_LINES]
        if sentence.section not in ("required", "preferred", "duties")
        for part in sentence.text.split("|")
    )
    sought = (name for words in _captured("hiring", opening) for name in _CAPITALISED.findall(words))
    titles = [
        *_captured("title_label", opening),
        *(line for line in headlines if not line.endswith((".", "!", "?")) and names_an_occupation(line)),
        *filter(names_an_occupation, sought),
    ]
    return next((title for title in titles if _is_name(title, _LONGEST_TITLE)), "")


def read_company(text: PostingText) -> str:
    opening = _opening(text)
    names = list(_captured("company_label", opening))
    if opening:
        first, bar, _ = opening[0].text.partition("|")
        if names_an_occupation(first):
            names.append(_without_employer(first.strip())[1])
        elif bar:
            names.append(first.partition(" http")[0].strip())
    introduced = _captured("introduction", opening + text.mentioning("about ")[:_OPENING_LINES])
    names += [name for name in introduced if _CAPITALISED.fullmatch(name) and not names_an_occupation(name)]
    return next((name for name in map(_without_place, names) if _is_name(name, _LONGEST_COMPANY)), "")


def _without_place(name: str) -> str:
    """ "Tern Bread, Portland, OR" is an employer and where it is, and "Hale, Jordan & Co" an employer alone."""
    for separator in _SEPARATOR.finditer(name):
        rest = name[separator.end() :]
        first = _SEPARATOR.split(rest)[0].strip(")")
        if " & " in first or " and " in first:
            continue
        alone, whole = parse_location(first), parse_location(rest)
        is_town = any(place.country and place.town.lower() == first.lower() for place in whole.places)
        if is_town or alone.countries or alone.regions or _WORKPLACE.match(first):
            return name[: separator.start()]
    return name


def _opening(text: PostingText) -> list[Sentence]:
    lines = [text.with_value(line) if line.text.endswith(":") else line for line in text.sentences[:_OPENING_LINES]]
    return [line for line in lines if len(line.text) < _LONGEST_LINE]


def _without_employer(line: str) -> tuple[str, str]:
    title, _, employer = line.replace(" @ ", " at ").partition(" at ")
    return (title, employer) if employer[:1].isupper() and not employer.endswith(".") else (line, "")


def _captured(wording: str, sentences: list[Sentence]) -> Iterator[str]:
    """What the wording's group matches in each sentence, as the posting spells it."""
    for sentence in sentences:
        if (match := _WORDING[wording].search(sentence.lowered)) and match.lastindex:
            yield sentence.text[slice(*match.span(match.lastindex))].strip(" .,")


def _is_name(words: str, longest: int) -> bool:
    return 0 < len(words.split()) <= longest and not _WORDING["prose"].search(words.lower())
