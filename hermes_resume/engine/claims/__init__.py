"""Whether a line claims more than the facts that it cites: `supported`, `refused`, or for a person to `check`."""

from hermes_resume.engine.claims.checker import Check, check_claim, check_line

__all__ = ["Check", "check_claim", "check_line"]
