"""What a posting gives on any revision, worked out with no model and no PDF. Safe in a web server's thread."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import date
from urllib.parse import quote

from django.core.cache import cache

from feedback.history.comparison import Parts, changed_parts, visible_parts
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.gate import content_passes
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.select.lessons import applies
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import Report, RunOptions
from hermes_resume.engine.values.resume import Line
from hermes_resume.language.likeness import available_likeness
from hermes_resume.runs.models import Run
from hermes_resume.runs.wording import rejected_wordings
from pool.edits import RewordFact, apply
from pool.models import Revision
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs

# Parts that print nowhere, and matter only to a run that uses a model.
MODEL_RULES = "model-rules"
HOLDS_WORDING = "holds-wording"


def replay(run: Run, revision: Revision, *, as_of: date, force: bool, kept: Sequence[RewordFact] = ()) -> Parts:
    """The parts that the run's posting gives on this revision. The wordings in `kept` are applied to it first."""
    changed = hashlib.sha256(repr((kept, run.corrections)).encode()).hexdigest() if kept or run.corrections else ""
    likeness = available_likeness(run.options.likeness)
    key = f"replay:{ENGINE_VERSION}:{run.posting_id}:{revision.hash}:{as_of}:{force}:{quote(likeness)}:{changed}"
    parts: Parts | None = cache.get(key)
    if parts is None:
        parts = _parts(run, _with(kept, revision), RunOptions(as_of=as_of, force=force, likeness=likeness))
        cache.set(key, parts)
    return parts


def keys_changed(run: Run, old: Revision, new: Revision, *, as_of: date, kept: Sequence[RewordFact] = ()) -> set[str]:
    """The parts of this run that differ between two revisions."""
    if old.pk == new.pk:
        return set()
    options = run.options
    before = replay(run, old, as_of=as_of, force=options.force, kept=kept)
    after = replay(run, new, as_of=as_of, force=options.force)
    keys = set(changed_parts(before, after))
    return keys if options.model else keys - {MODEL_RULES, HOLDS_WORDING}


def would_change(run: Run, current: Revision, *, today: date) -> bool:
    """Whether the revisions and the decisions on wording since this run make any difference to it."""
    lines = run.report.rewordings if run.report else ()
    accepted = {(line.id, line.text) for line in lines if line.status == "accepted"}
    if accepted and accepted & rejected_wordings(current.candidate_id):
        return True
    if run.revision_id == current.pk:
        return False
    # A wording that the run printed and the evidence has since adopted doesn't count as a change.
    stored = {(fact.id, fact.wording) for *_, fact in current.inputs.placed_facts()}
    kept = [RewordFact(fact=fact, text=text) for fact, text in sorted(accepted & stored)]
    # A replay only predicts the page's fit, so the lines that really printed are looked at too.
    printed = cited_by(run.report.lines if run.report else ())
    if _facts(_with(kept, run.revision), printed) != facts_in(current, printed):
        return True
    return bool(keys_changed(run, run.revision, current, as_of=today, kept=kept))


def reusable_reading(run: Run | None) -> Reading | None:
    """The run's reading of its posting, unless another version of the engine made it."""
    return run.report.reading if run and run.report and run.engine_version == ENGINE_VERSION else None


def cited_by(lines: Iterable[Line]) -> set[str]:
    return {fact.id for line in lines for fact in line.facts}


def facts_in(revision: Revision, ids: set[str]) -> set[Fact]:
    return _facts(revision.inputs, ids)


def _facts(inputs: Inputs, ids: set[str]) -> set[Fact]:
    return {placed.fact for placed in inputs.placed_facts() if placed.fact.id in ids}


def _with(kept: Sequence[RewordFact], revision: Revision) -> Inputs:
    return apply(kept, revision.inputs) if kept else revision.inputs


def _parts(run: Run, inputs: Inputs, options: RunOptions) -> Parts:
    report = preview(inputs, run.pinned_posting, options, reusable_reading(run))
    if report.resume is None:
        return visible_parts(report)
    status = "ready" if content_passes(report.resume, inputs, report.gaps) else "held"
    return visible_parts(report.model_copy(update={"status": status})) | {
        MODEL_RULES: ("Rules for the model", _model_rules(inputs, report)),
        HOLDS_WORDING: ("New wording waits for a person", str(inputs.policy.gate.hold_new_wording)),
    }


def _model_rules(inputs: Inputs, report: Report) -> str:
    general = (lesson for lesson in inputs.policy.lessons if lesson.text and lesson.is_about_style)
    return "\n".join(lesson.text for lesson in general if report.reading and applies(lesson, report.reading))
