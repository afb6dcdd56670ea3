"""What differs between two reports of one posting."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Resume
from pool.changes import Change

# The label and text of each part of a report. A part has the same key in every run.
Parts = dict[str, tuple[str, str]]


def compare_reports(old: Report, new: Report) -> list[Change]:
    return list(changed_parts(visible_parts(old), visible_parts(new)).values())


def changed_parts(before: Parts, after: Parts) -> dict[str, Change]:
    changes = {}
    for key in {**after, **before}:
        old, new = text_of(before, key), text_of(after, key)
        if old == new:
            continue
        if shown := _moves(old, new) if key.startswith("order:") else (old, new):
            changes[key] = Change((after.get(key) or before[key])[0], *shown)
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


def _moves(old: str, new: str) -> tuple[str, str] | None:
    """The rows that changed places, with their old and new places. Added and removed rows are reported elsewhere."""
    before, after = (list(dict.fromkeys(side.splitlines())) for side in (old, new))
    common = [row for row in before if row in after]
    blocks = SequenceMatcher(None, common, [row for row in after if row in before]).get_matching_blocks()
    stayed = {row for block in blocks for row in common[block.a : block.a + block.size]}
    moved = [row for row in common if row not in stayed]
    old, new = ("\n".join(f"{row} (place {side.index(row) + 1})" for row in moved) for side in (before, after))
    return (old, new) if moved else None


def _joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))


def _resume_parts(resume: Resume) -> Parts:
    header, page = resume.header, resume.page
    contacts = (link.text for link in header.contacts)
    parts = {
        "header": ("Header", _joined([header.name, *header.credentials, header.headline, *contacts])),
        "summary": ("Summary", resume.summary),
    }
    for heading, entry in ((each.heading, block) for each in resume.sections for block in each.entries):
        under = entry.name or heading
        link = entry.link.url if entry.link else ""
        for role in entry.roles:
            parts[f"role:{role.id}"] = (
                "Education" if entry.type == "education" else "Heading",
                _joined([entry.name, role.title, role.dates, role.location, link]),
            )
            parts |= {f"line:{line.id}": (f"A line under {under}", line.text) for line in role.lines}
            parts[f"order:role:{role.id}"] = (f"Moved under {under}", "\n".join(line.text for line in role.lines))
    parts["order:entries"] = ("Order of jobs and projects", "\n".join(e.name for e in resume.entries if e.name))
    parts["order:sections"] = ("Order of sections", "\n".join(section.heading for section in resume.sections))
    parts["skills"] = ("Skills", "\n".join(f"{group.name}: {', '.join(group.skills)}" for group in resume.skills))
    certificates = (_joined([held.name, held.issuer, held.dates]) for held in resume.certifications)
    parts["Certifications"] = ("Certifications", "\n".join(certificates))
    parts["page"] = ("Page", _joined([page.theme, page.paper, f"budget of {page.pages}"]))
    return parts
