"""A posting's requirements set against one candidate, and the decision that follows."""

from typing import Literal

from hermes_resume.engine.values.reading import Kind, Priority
from pool.schema.base import Value

# Best first. `framed`: only under `with_framing`. `gap`: nothing proves it, or it may never be claimed.
SkillStatus = Literal["provable", "framed", "gap"]


class Requirement(Value):
    """One thing that the posting asks for. "Java or Go" is one requirement with two names."""

    label: str
    names: tuple[str, ...]
    priority: Priority
    kind: Kind = "tool"
    context: str = ""
    standing: SkillStatus
    # The candidate's own spellings of it: skills, certificates, and words in facts.
    terms: tuple[str, ...] = ()
    # The facts that count as evidence for it.
    facts: tuple[str, ...] = ()


class Reason(Value):
    rule: str
    # The posting's words that the rule acted on.
    quote: str = ""
    # What that means for this candidate, as a sentence for the reviewer.
    detail: str = ""
    # The value that the rule turned on, as a profile holds it: a role, a country code, a level.
    subject: str = ""


class ScorePart(Value):
    name: str
    points: float
    out_of: float
    quote: str = ""
    detail: str = ""


class Screening(Value):
    decision: Literal["pass", "skip"]
    score: int
    # For a skip, every rule that failed, most decisive first. For a pass, what a person should know.
    reasons: tuple[Reason, ...] = ()
    parts: tuple[ScorePart, ...] = ()
