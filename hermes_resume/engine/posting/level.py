"""How senior a job is, going by its title."""

from typing import get_args

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.text import lowered
from pool.schema.profile import Seniority

_PATTERNS = Patterns("level")
LADDER: tuple[Seniority, ...] = get_args(Seniority)


def title_level(title: str) -> Seniority | None:
    """None where the title gives no level, or offers a choice of them."""
    words = _PATTERNS["no_level"].sub(" ", lowered(title))
    levels = [level for level in LADDER if _PATTERNS[level].search(words)]
    if "intern" in levels:
        return "intern"
    if not levels or _PATTERNS["choice"].search(words):
        return None
    return levels[-1]
