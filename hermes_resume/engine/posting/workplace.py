"""Remote, hybrid or on-site, where a posting says so."""

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.statements import Stance, Statement, settle, statement_at, statements
from hermes_resume.engine.posting.text import Finding, PostingText, Sentence, field_sentence, first_quote
from pool.schema.profile import Workplace

_PATTERNS = Patterns("workplace")
_KEYWORDS = (
    *("remote", "hybrid", "onsite", "on-site", "on site", "office", "in person", "in-person", "campus", "premise"),
    *("from home", "home-based", "home based", "from anywhere", "telecommut", "telework", "wfh", " irl "),
)
# From the plainest statement to the faintest.
_STATEMENTS: tuple[tuple[str, Workplace], ...] = (
    ("remote_option", "remote"),
    ("hybrid", "hybrid"),
    ("not_remote", "onsite"),
    ("remote", "remote"),
    ("days_in_office", "hybrid"),
    ("onsite", "onsite"),
    ("faintly_hybrid", "hybrid"),
    ("faintly_remote", "remote"),
)


def read_workplace(title: str, location: str, text: PostingText) -> Finding[Workplace] | None:
    fields = [field_sentence(location), field_sentence(title)]
    sentences = _about_workplace(text)
    for workplace in ("remote", "hybrid", "onsite"):
        if quote := first_quote(_PATTERNS[f"field_{workplace}"], fields):
            return Finding(workplace, quote, "" if workplace == "remote" else remote_opening(text))
    for wording, kind in _STATEMENTS:
        # These patterns span clauses, so the first match in each sentence is judged.
        matches = ((sentence, _PATTERNS[wording].search(sentence.lowered)) for sentence in sentences)
        found = [statement_at(sentence, match.span()) for sentence, match in matches if match]
        if kind == "remote":
            found = [one for one in found if not _PATTERNS["not_remote"].search(one.sentence.lowered)]
        said = [(one, stance) for one in found if (stance := _stance(one, wording)) != "denied"]
        if finding := settle(kind, said, "" if kind == "remote" else remote_opening(text)):
            return finding
    return None


def remote_opening(text: PostingText) -> str:
    """A sentence that leaves remote work open, in whatever words. A few days a week at home don't."""
    limits = [_PATTERNS[name] for name in ("hybrid", "days_in_office", "part_of_the_time", "not_remote")]
    sentences = [
        sentence
        for sentence in _about_workplace(text)
        if _PATTERNS["remote_work"].search(sentence.lowered)
        and not any(limit.search(sentence.lowered) for limit in limits)
    ]
    said = statements(_PATTERNS["remote_work"], sentences)
    return next((found.quote for found in said if found.stance in ("plain", "unclear")), "")


def _stance(found: Statement, wording: str) -> Stance:
    if wording == "not_remote":
        return "unclear" if found.is_unclear or found.is_about_others else "plain"
    # How colleagues work is often how this job is done.
    if found.stance == "aside":
        return "unclear"
    others = " ".join(found.alternatives)
    is_choice = " or " in found.words or any(_PATTERNS[f"field_{kind}"].search(others) for kind in ("hybrid", "onsite"))
    return "unclear" if is_choice and found.stance == "plain" else found.stance


def _about_workplace(text: PostingText) -> list[Sentence]:
    sentences = []
    for sentence in text.mentioning(*_KEYWORDS):
        if sentence.position and len(sentence.text) < 60:
            labelled = text.with_value(text.sentences[sentence.position - 1])
            sentences.append(labelled if labelled.text.endswith(sentence.text) else text.with_value(sentence))
        else:
            sentences.append(sentence)
    return sentences
