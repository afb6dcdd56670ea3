"""What differs between two reports of one posting."""

from collections.abc import Iterable

from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Resume
from pool.changes import Change


def compare_reports(old: Report, new: Report) -> list[Change]:
    before, after = visible_parts(old), visible_parts(new)
    changes = []
    for key in {**after, **before}:
        label = (after.get(key) or before[key])[0]
        old_text, new_text = (parts[key][1] if key in parts else "" for parts in (before, after))
        if old_text != new_text:
            changes.append(Change(label, old_text, new_text))
    return changes


def visible_parts(report: Report) -> dict[str, tuple[str, str]]:
    """Everything that a reviewer would notice, as a label and a text, under a key that lasts from run to run."""
    parts: dict[str, tuple[str, str]] = {"status": ("Outcome", report.status)}
    if report.screening:
        parts["score"] = ("Fit, out of 100", str(report.screening.score))
    if report.resume:
        parts |= _resume_parts(report.resume) | {"gaps": ("Gaps", ", ".join(report.gaps))}
    return parts


def _joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))


def _resume_parts(resume: Resume) -> dict[str, tuple[str, str]]:
    header, page = resume.header, resume.page
    contacts = (link.text for link in header.contacts)
    parts = {
        "header": ("Header", _joined([header.name, *header.credentials, header.headline, *contacts])),
        "summary": ("Summary", resume.summary),
    }
    for entry in (*resume.experience, *resume.projects):
        for role in entry.roles:
            parts[f"role:{role.id}"] = ("Heading", _joined([entry.name, role.title, role.dates, role.location]))
            parts |= {f"line:{line.id}": (f"A line under {entry.name}", line.text) for line in role.lines}
    parts["skills"] = ("Skills", "\n".join(f"{group.name}: {', '.join(group.skills)}" for group in resume.skills))
    for label, credentials in (("Education", resume.education), ("Certifications", resume.certifications)):
        parts[label] = (label, "\n".join(_joined([item.name, item.issuer, item.dates]) for item in credentials))
    parts["page"] = ("Page", _joined([page.theme, page.paper, f"budget of {page.pages}"]))
    return parts
