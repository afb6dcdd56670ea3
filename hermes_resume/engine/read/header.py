"""The title and employer of a posting that came as bare text."""

from hermes_resume.engine.read.text import PostingText, Sentence, load_wording
from hermes_resume.engine.titles import names_an_occupation

_WORDING = load_wording("header")
_OPENING_LINES = 12
_LONGEST_TITLE = 12
_LONGEST_COMPANY = 6


def read_title(text: PostingText) -> str:
    opening = _opening(text)
    if title := _labelled("title_label", opening, _LONGEST_TITLE):
        return title
    for sentence in opening[:4]:
        for part in sentence.text.split("|"):
            title = _without_employer(part.strip())[0]
            is_prose = title.endswith((".", "!", ":")) or _WORDING["prose"].search(title.lower())
            if len(title.split()) <= _LONGEST_TITLE and not is_prose and names_an_occupation(title):
                return title if sentence.section not in ("required", "preferred", "duties") else ""
    title = _labelled("hiring", opening, _LONGEST_TITLE)
    return title if names_an_occupation(title) else ""


def read_company(text: PostingText) -> str:
    opening = _opening(text)
    if not opening:
        return ""
    first, *others = (part.strip() for part in opening[0].text.split("|"))
    names = (
        _labelled("company_label", opening, _LONGEST_COMPANY),
        _without_employer(first)[1] if names_an_occupation(first) else "",
        first.partition(" http")[0] if others and not names_an_occupation(first) else "",
        _labelled("introduction", opening + text.mentioning("about ")[:_OPENING_LINES], _LONGEST_COMPANY),
    )
    return next((name for name in names if name[:1].isalnum() and len(name.split()) <= _LONGEST_COMPANY), "")


def _opening(text: PostingText) -> list[Sentence]:
    lines = map(text.with_value, text.sentences[:_OPENING_LINES])
    return [
        joined if line.text.endswith(":") else line
        for line, joined in zip(text.sentences, lines, strict=False)
        if len(line.text) < 400
    ]


def _without_employer(line: str) -> tuple[str, str]:
    title, _, employer = line.replace(" @ ", " at ").partition(" at ")
    return (title, employer) if employer[:1].isupper() and not employer.endswith(".") else (line, "")


def _labelled(wording: str, sentences: list[Sentence], longest: int) -> str:
    """What the wording's one group matches, as the posting spells it, if it reads as a name."""
    for sentence in sentences:
        if (match := _WORDING[wording].search(sentence.lowered)) and match.lastindex:
            name = sentence.text[slice(*match.span(match.lastindex))].strip(" .,")
            is_name = name[:1].isupper() or wording != "introduction"
            if is_name and len(name.split()) <= longest and not _WORDING["prose"].search(name.lower()):
                return name
    return ""
