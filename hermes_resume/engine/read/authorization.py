"""Who may take the job: sponsorship, citizenship and security clearance."""

from typing import Literal

from hermes_resume.engine.read.text import Finding, PostingText, Sentence, field_sentence, first_quote, load_wording

Clearance = Literal["active", "obtainable"]

_WORDING = load_wording("authorization")
_CLEARANCE_WORDS = (
    *("clearance", " cleared", "classified", "secret", "ts/sci", "ts / sci"),
    *("public trust", "suitability", "ssbi"),
)
_VISA_WORDS = ("sponsor", "visa", "h1", "h-1", "immigration", "work permit")
_STATUS_WORDS = (
    *("citizen", "nationals", "singaporean", "green card", "greencard", "permanent", "indefinite"),
    *("usc", "us person", "s. person"),
)


def read_sponsorship(text: PostingText) -> Finding[Literal["refused", "offered"]] | None:
    sentences = [text.with_value(sentence) for sentence in text.mentioning(*_VISA_WORDS)]
    sentences = [sentence for sentence in sentences if not _WORDING["other_sponsoring"].search(sentence.lowered)]
    if quote := first_quote(_WORDING["either_way"], sentences):
        return Finding("offered", quote)
    demands = _status_demands(text)
    unhedged = [sentence for sentence in sentences if not _WORDING["hedged"].search(sentence.lowered)]
    for wording, candidates in (("refused", unhedged), ("citizens", demands), ("settled", demands)):
        if quote := first_quote(_WORDING[wording], candidates):
            return Finding("refused", quote)
    quote = first_quote(_WORDING["offered"], sentences)
    return Finding("offered", quote) if quote else None


def read_citizenship(text: PostingText) -> Finding[bool] | None:
    demands = [sentence for sentence in _status_demands(text) if not _WORDING["residents_too"].search(sentence.lowered)]
    quote = first_quote(_WORDING["citizens"], demands)
    return Finding(True, quote) if quote else None


def read_clearance(title: str, text: PostingText) -> Finding[Clearance] | None:
    sentences = text.mentioning(*_CLEARANCE_WORDS)
    findings = [found for sentence in sentences if (found := _clearance_in(text.with_value(sentence)))]
    findings += filter(None, [_clearance_in(field_sentence(title))])
    # A bare "Secret clearance" means a held one, unless another line says that it can be obtained.
    for kind in ("held", "obtainable", "named"):
        for found in findings:
            if found.value == kind:
                return Finding("obtainable" if kind == "obtainable" else "active", found.quote)
    return None


def _status_demands(text: PostingText) -> list[Sentence]:
    return [
        sentence
        for sentence in map(text.with_value, text.mentioning(*_STATUS_WORDS))
        if sentence.section != "preferred" or _WORDING["demanded"].search(sentence.lowered)
        if not _WORDING["no_demand"].search(sentence.lowered)
    ]


def _clearance_in(sentence: Sentence) -> Finding[str] | None:
    words = sentence.lowered
    match = _WORDING["clearance"].search(words)
    if not match or words == "security clearance":
        return None
    near = words[max(0, match.start() - 130) : match.end() + 110]
    is_demanded = _WORDING["demanded"].search(near)
    if _WORDING["optional"].search(near) or (sentence.section == "preferred" and not is_demanded):
        return None
    kind = next((kind for kind in ("held", "obtainable") if _WORDING[kind].search(near)), "named")
    if kind == "held" and _WORDING["held_or_obtainable"].search(near):
        kind = "obtainable"
    if kind == "named" and sentence.section in ("about", "benefits", "duties") and not is_demanded:
        return None
    return Finding(kind, sentence.quote(*match.span()))
