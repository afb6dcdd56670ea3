"""A posting's qualifications, each with our answer for one candidate."""

from collections.abc import Iterable
from typing import Literal

from hermes_resume.engine.values.resume import Citation
from pool.schema.base import Value

AskAnswer = Literal["met", "likely", "open", "gap"]


class Ask(Value):
    """One qualification in a posting, with our answer. The edit `answer_ask` gives a person's own.

    - `answer` is `met` (shown), `likely` (probably shown), `open` (only the person can say) or `gap` (surely missing).
    - `basis` is what gave the answer, and `detail` may say why. Only a `rule` or a `person` gives `met` or `gap`.
      `earlier` is a person's answer to an ask in other words.
    - `evidence` is best first. The first `proofs` of it are thought to show the ask, and the rest are only the closest.
    - `held` is what shows it apart from facts: a degree, a certificate, a listed skill or a title.
    - `missing` is the named tools, degrees and licences in it that are surely missing.
    - `is_personal` marks a trait or a working condition, which no line could show.
    - `is_general` marks an ability that any job might ask for, such as communication.
    """

    quote: str
    priority: Literal["required", "preferred"]
    answer: AskAnswer
    basis: Literal["rule", "person", "earlier", "likeness", "model"] = "likeness"
    detail: str = ""
    evidence: tuple[Citation, ...] = ()
    proofs: int = 0
    held: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    is_personal: bool = False
    is_general: bool = False


def gaps_of(asks: Iterable[Ask]) -> tuple[str, ...]:
    """What is surely missing: by its name where it has one, else in the posting's words."""
    required_first = sorted(asks, key=lambda ask: ask.priority != "required")
    named = (ask.missing or ((ask.quote,) if ask.answer == "gap" else ()) for ask in required_first)
    return tuple(dict.fromkeys(name for names in named for name in names))
