"""What a sign-off is about. Runs of one job that have the same outcome share their sign-offs."""

import hashlib
from typing import Any

from hermes_resume.engine.values.report import Report

_NOTES_ON_LINES: Any = {"__all__": {"roles": {"__all__": {"lines": {"__all__": {"facts", "answers", "why", "needs"}}}}}}
_UNPRINTED: Any = {"summary_facts": True, "sections": {"__all__": {"entries": _NOTES_ON_LINES}}}


def outcome_of(report: Report) -> str:
    """A digest of all that a resume prints, or of why a job was skipped. A failure has none."""
    if report.resume:
        content = report.resume.model_dump_json(exclude=_UNPRINTED)
    elif report.status == "skipped" and report.screening:
        content = repr([(reason.rule, reason.quote) for reason in report.screening.reasons])
    else:
        return ""
    return hashlib.sha256(f"{report.status}\n{content}".encode()).hexdigest()
