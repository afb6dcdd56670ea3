"""A posting's qualifications, each with our answer for one candidate."""

from collections.abc import Iterable
from typing import Literal

from hermes_resume.engine.values.resume import Citation
from pool.schema.base import Value

# `met`: the evidence shows it. `likely`: these lines probably do. `open`: only the person can say. `gap`: missing.
AskAnswer = Literal["met", "likely", "open", "gap"]


class Ask(Value):
    quote: str
    priority: Literal["required", "preferred"]
    answer: AskAnswer
    # Only a `rule` or a `person` gives `met` or `gap`. `earlier` is a person's answer to an ask in other words.
    basis: Literal["rule", "person", "earlier", "likeness", "model"] = "likeness"
    # Why, as a sentence for the reviewer. It may be empty where the evidence speaks for itself.
    detail: str = ""
    # Best first. The first `proofs` of them are thought to show the ask, and the rest are only the closest.
    evidence: tuple[Citation, ...] = ()
    proofs: int = 0
    # What shows it apart from facts: a degree, a certificate, a listed skill, a title.
    held: tuple[str, ...] = ()
    # The named tools, degrees and licences in it that are surely missing.
    missing: tuple[str, ...] = ()
    # A trait or a working condition, which no line could show.
    is_personal: bool = False
    # An ability that any job might ask for, such as communication.
    is_general: bool = False


def gaps_of(asks: Iterable[Ask]) -> tuple[str, ...]:
    """What is surely missing: by its name where it has one, else in the posting's words."""
    required_first = sorted(asks, key=lambda ask: ask.priority != "required")
    named = (ask.missing or ((ask.quote,) if ask.answer == "gap" else ()) for ask in required_first)
    return tuple(dict.fromkeys(name for names in named for name in names))
