"""A run as it would be with another set-up, worked out with no model and no PDF."""

from typing import NamedTuple

from feedback.history.comparison import compare_reports
from hermes_resume.engine.gate import content_passes
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Citation, EntryBlock, Line, Resume, SectionBlock
from hermes_resume.runs.models import Run
from pool.changes import Change
from pool.schema.inputs import Inputs

_CONTENT_CHECKS = {"confirmed", "doubts", "never_claim", "min_lines", "max_gaps"}


class Preview(NamedTuple):
    report: Report
    changes: list[Change]
    # The parts of the new resume that are "new" or "changed", by kind and id.
    marks: dict[tuple[str, str], str]


def preview_run(run: Run, report: Report, after: Inputs) -> Preview:
    options = report.options.model_copy(update={"model": None})
    new = preview(after, run.pinned_posting, options, report.reading)
    if not (new.resume and report.resume):
        return Preview(new, [], {})
    resume = new.resume
    if report.rewordings:
        resume = _with_models_words(resume, report.resume, run.revision.inputs, after)
    # The other checks need a PDF, so they are taken to stand as they did.
    others_pass = all(result.passed or result.check in _CONTENT_CHECKS for result in report.gate)
    status = "ready" if others_pass and content_passes(resume, after, new.gaps) else "held"
    new = new.model_copy(update={"resume": resume, "lines": resume.lines, "status": status})
    old_parts = _parts(report.resume)
    marks = {
        key: "changed" if key in old_parts else "new"
        for key, content in _parts(resume).items()
        if old_parts.get(key) != content
    }
    return Preview(new, list(compare_reports(report, new)), marks)


def _parts(resume: Resume) -> dict[tuple[str, str], object]:
    parts: dict[tuple[str, str], object] = {("header", ""): resume.header, ("summary", ""): resume.summary}
    parts |= {("line", line.id): line.text for line in resume.lines}
    return parts | {("skill", skill): skill for group in resume.skills for skill in group.skills}


def _with_models_words(new: Resume, old: Resume, before: Inputs, after: Inputs) -> Resume:
    """Keep the model's wording on the lines that the edits don't touch, or they would all look changed."""
    old_lines = {line.id: line for line in old.lines}

    def untouched(cited: tuple[Citation, ...]) -> bool:
        pairs = ((before.find_fact(citation.id), after.find_fact(citation.id)) for citation in cited)
        return all(was and now and was.fact == now.fact for was, now in pairs)

    def as_printed(line: Line) -> Line:
        printed = old_lines.get(line.id)
        return printed if printed and printed.facts == line.facts and untouched(line.facts) else line

    def restored(entry: EntryBlock) -> EntryBlock:
        roles = (role.model_copy(update={"lines": tuple(map(as_printed, role.lines))}) for role in entry.roles)
        return entry.model_copy(update={"roles": tuple(roles)})

    sections = [each.model_copy(update={"entries": tuple(map(restored, each.entries))}) for each in new.sections]
    kept: dict[str, object] = {}
    if old.summary_facts and untouched(old.summary_facts) and before.profile == after.profile:
        kept = {"summary": old.summary, "summary_facts": old.summary_facts}
        if not new.summary:
            sections.insert(0, SectionBlock(name="summary", heading="Summary"))
    return new.model_copy(update={**kept, "sections": tuple(sections)})
