"""Remote, hybrid or on-site, where a posting says so."""

from hermes_resume.engine.read.text import Finding, PostingText, Sentence, field_sentence, first_quote, load_wording
from pool.schema.profile import Workplace

_WORDING = load_wording("workplace")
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
    for workplace in ("remote", "hybrid", "onsite"):
        if quote := first_quote(_WORDING[f"field_{workplace}"], fields):
            return Finding(workplace, quote)
    sentences = _about_workplace(text)
    affirmed = [sentence for sentence in sentences if not _WORDING["not_remote"].search(sentence.lowered)]
    for wording, kind in _STATEMENTS:
        if quote := first_quote(_WORDING[wording], affirmed if kind == "remote" else sentences):
            return Finding(kind, quote)
    return None


def _about_workplace(text: PostingText) -> list[Sentence]:
    sentences = []
    for sentence in text.mentioning(*_KEYWORDS):
        if sentence.position and len(sentence.text) < 60:
            labelled = text.with_value(text.sentences[sentence.position - 1])
            sentences.append(labelled if labelled.text.endswith(sentence.text) else text.with_value(sentence))
        else:
            sentences.append(sentence)
    return sentences
