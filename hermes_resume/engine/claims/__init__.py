"""Whether a line claims more than the facts that it cites. When in doubt, the answer is that it does."""

from hermes_resume.engine.claims.checker import check_claim, check_line
from hermes_resume.engine.claims.opinion import refusals, second_opinion

__all__ = ["check_claim", "check_line", "refusals", "second_opinion"]
