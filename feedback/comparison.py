"""What differs between two reports of one posting."""

from collections.abc import Iterable

from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Resume
from pool.changes import Change

# A label and a text, under a key that lasts from run to run.
Parts = dict[str, tuple[str, str]]


def compare_reports(old: Report, new: Report) -> list[Change]:
    return list(changed_parts(visible_parts(old), visible_parts(new)).values())


def changed_parts(before: Parts, after: Parts) -> dict[str, Change]:
    changes = {}
    for key in {**after, **before}:
        old, new = text_of(before, key), text_of(after, key)
        if key.startswith("order:"):
            # What came or went is a change of its own.
            old, new = _also_in(old, new), _also_in(new, old)
        if old != new:
            changes[key] = Change((after.get(key) or before[key])[0], old, new)
    return changes


def text_of(parts: Parts, key: str) -> str:
    return parts[key][1] if key in parts else ""


def visible_parts(report: Report) -> Parts:
    """Everything that a reviewer would notice."""
    parts: Parts = {"status": ("Outcome", report.status)}
    if screening := report.screening:
        skips = screening.decision == "skip"
        reasons = (reason.detail or reason.rule for reason in screening.reasons if skips)
        parts["reasons"] = ("Reasons to skip", "\n".join(reasons))
        parts["score"] = ("Fit, out of 100", str(screening.score))
    if report.resume:
        parts |= _resume_parts(report.resume) | {"gaps": ("Gaps", ", ".join(report.gaps))}
    return parts


def _also_in(rows: str, others: str) -> str:
    kept = set(others.splitlines())
    return "\n".join(dict.fromkeys(row for row in rows.splitlines() if row in kept))


def _joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))


def _resume_parts(resume: Resume) -> Parts:
    header, page = resume.header, resume.page
    contacts = (link.text for link in header.contacts)
    parts = {
        "header": ("Header", _joined([header.name, *header.credentials, header.headline, *contacts])),
        "summary": ("Summary", resume.summary),
    }
    entries = (*resume.experience, *resume.projects)
    for entry in entries:
        link = entry.link.url if entry.link else ""
        for role in entry.roles:
            parts[f"role:{role.id}"] = ("Heading", _joined([entry.name, role.title, role.dates, role.location, link]))
            parts |= {f"line:{line.id}": (f"A line under {entry.name}", line.text) for line in role.lines}
            parts[f"order:role:{role.id}"] = (f"Order under {entry.name}", "\n".join(line.text for line in role.lines))
    parts["order:entries"] = ("Order of jobs and projects", "\n".join(entry.name for entry in entries))
    parts["order:sections"] = ("Order of sections", "\n".join(name.capitalize() for name in resume.sections))
    parts["skills"] = ("Skills", "\n".join(f"{group.name}: {', '.join(group.skills)}" for group in resume.skills))
    for label, credentials in (("Education", resume.education), ("Certifications", resume.certifications)):
        parts[label] = (label, "\n".join(_joined([item.name, item.issuer, item.dates]) for item in credentials))
    parts["page"] = ("Page", _joined([page.theme, page.paper, f"budget of {page.pages}"]))
    return parts
