"""Who may take the job: sponsorship, citizenship and security clearance."""

from typing import Literal

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.statements import Stance, Statement, settle, statement_at, statements
from hermes_resume.engine.posting.text import Finding, PostingText, field_sentence, first_quote
from hermes_resume.language.words import is_person, tokens

Clearance = Literal["active", "obtainable"]
Sponsorship = Literal["refused", "offered"]

_PATTERNS = Patterns("authorization")
_CLEARANCE_WORDS = (
    *("clearance", " cleared", "classified", "secret", "ts/sci", "ts / sci"),
    *("public trust", "suitability", "ssbi"),
)
_VISA_WORDS = ("sponsor", "visa", "h1", "h-1", "immigration", "work permit")
_STATUS_WORDS = (
    *("citizen", "nationals", "singaporean", "green card", "greencard", "permanent", "indefinite"),
    *("usc", "us person", "s. person"),
)


def read_sponsorship(text: PostingText) -> Finding[Sponsorship] | None:
    sentences = [text.with_value(sentence) for sentence in text.mentioning(*_VISA_WORDS)]
    if quote := first_quote(_PATTERNS["either_way"], sentences):
        return Finding("offered", quote)
    mentions = [found for found in statements(_PATTERNS["sponsoring"], sentences) if _is_about_visas(found)]
    refusals = [(found, _as_refusal(found)) for found in mentions if _is_refusal(found)]
    offers = (found for found in mentions if not _is_refusal(found) and _PATTERNS["offered"].search(found.clause))
    offer = next((found.quote for found in offers if not found.sentence.text.endswith("?")), "")
    demands = [said for wording in ("citizens", "settled") for said in _status_demands(text, wording)]
    refused: Finding[Sponsorship] | None
    refused = settle("refused", refusals + [said for said in demands if said[1] != "denied"], offer)
    is_plain = any(stance == "plain" for _, stance in refusals + demands)
    return Finding("offered", offer) if offer and not is_plain else refused


def read_citizenship(text: PostingText) -> Finding[bool] | None:
    demands = _status_demands(text, "citizens")
    return settle(True, [said for said in demands if not _PATTERNS["residents_too"].search(said[0].sentence.lowered)])


def read_clearance(title: str, text: PostingText) -> Finding[Clearance] | None:
    sentences = [*map(text.with_value, text.mentioning(*_CLEARANCE_WORDS)), field_sentence(title)]
    said = [
        (found, found.stance_as_demand)
        for found in statements(_PATTERNS["clearance"], sentences)
        if found.sentence.lowered != "security clearance"
    ]
    # A bare "Secret clearance" means a held one, unless another line says that it can be obtained.
    for kind in ("held", "obtainable", "named"):
        # "You need no active clearance" denies nothing about obtaining one.
        denials = (kind, "named") if kind != "obtainable" else ()
        of_kind = [pair for pair in said if _kind(pair[0]) in (denials if pair[1] == "denied" else (kind,))]
        value: Clearance = "obtainable" if kind == "obtainable" else "active"
        if finding := settle(value, of_kind):
            return finding
    return None


def _is_about_visas(found: Statement) -> bool:
    """One can also sponsor a conference or a clearance: what is sponsored must be a visa, a person, or left unsaid."""
    if _PATTERNS["visa"].search(found.clause):
        return True
    if _PATTERNS["other_sponsoring"].search(found.clause):
        return False
    if found.words == "sponsorship" or any(map(is_person, tokens(found.after)[:2])):
        return True
    return bool(_PATTERNS["sponsored"].match(found.after))


def _is_refusal(found: Statement) -> bool:
    """Negations don't cancel here: "We can't hire you if you can't work without sponsorship"."""
    return (found.is_negated and "sponsor" in found.words) or bool(_PATTERNS["refused"].search(found.clause))


def _as_refusal(found: Statement) -> Stance:
    if found.is_about_others:
        return "aside"
    # "Needing a visa sponsor won't count against you" holds a negation too.
    is_plain = _PATTERNS["refused"].search(found.clause) or found.is_answered_no
    return "plain" if is_plain and not found.is_unclear else "unclear"


def _status_demands(text: PostingText, wording: str) -> list[tuple[Statement, Stance]]:
    said = []
    for sentence in map(text.with_value, text.mentioning(*_STATUS_WORDS)):
        match = _PATTERNS[wording].search(sentence.lowered)
        if not match or _PATTERNS["no_demand"].search(sentence.lowered):
            continue
        status = _PATTERNS["status"].search(sentence.lowered, match.start()) or match
        found = statement_at(sentence, (status.start(), max(status.end(), match.end())))
        if not any(map(_PATTERNS["any_worker"].search, found.alternatives)):
            said.append((found, found.stance_as_demand))
    return said


def _kind(found: Statement) -> str:
    near = found.sentence.lowered[max(0, found.span[0] - 130) : found.span[1] + 110]
    kind = next((kind for kind in ("held", "obtainable") if _PATTERNS[kind].search(near)), "named")
    if kind == "held" and _PATTERNS["held_or_obtainable"].search(near):
        return "obtainable"
    is_in_passing = found.sentence.section in ("about", "duties") and not _PATTERNS["demanded"].search(near)
    return "" if kind == "named" and is_in_passing else kind
