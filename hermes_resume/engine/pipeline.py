"""One posting through the engine: read, match, screen, select, reword, fit, gate."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.gate import content_passes, run_gate
from hermes_resume.engine.llm.rewording import Progress
from hermes_resume.engine.llm.rewording.printing import decided, on_the_page, reworded
from hermes_resume.engine.match import match_requirements
from hermes_resume.engine.match.asks import answer_asks
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.render.fitting import Compose, Fitted, draft_pdf, fit, predict_fit
from hermes_resume.engine.screen import screen
from hermes_resume.engine.select import NO_ROOM, Selection, select
from hermes_resume.engine.select.lessons import for_job, line_order
from hermes_resume.engine.values.asks import gaps_of
from hermes_resume.engine.values.model import ModelCall, Question
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import Report, RunnerUp, RunOptions
from hermes_resume.engine.values.resume import Line, Mention, Resume
from hermes_resume.engine.values.wording import SUMMARY, Rewording
from hermes_resume.engine.write.compose import compose
from hermes_resume.engine.write.skills_section import skills_section
from hermes_resume.language.likeness import Likeness, available_likeness, likeness_named
from pool.schema.inputs import Inputs
from pool.schema.sections import SECTIONS

_NOT_ABOUT_THE_WORK = {"conditions", "benefits", "legal"}


class Outcome(NamedTuple):
    report: Report
    pdf: bytes | None


def assess(inputs: Inputs, posting: Posting, options: RunOptions, reading: Reading | None = None) -> Report:
    """The report up to its screening. A posting that goes on is `held` until its resume has passed the gate."""
    reading = _read(posting, reading)
    requirements = match_requirements(posting, reading, inputs, options.as_of)
    if options.likeness is None:
        options = options.model_copy(update={"likeness": available_likeness()})
    screening, asks = screen(posting, reading, requirements, inputs, options.as_of, likeness_of(options))
    if options.force and screening.decision == "skip":
        asks = answer_asks(reading.asks, inputs, options.as_of, likeness_of(options))
    return Report(
        posting_id=posting.external_job_id,
        status="skipped" if screening.decision == "skip" and not options.force else "held",
        engine_version=ENGINE_VERSION,
        options=options,
        reading=reading,
        screening=screening,
        requirements=requirements,
        asks=asks,
        gaps=gaps_of(asks),
    )


def likeness_of(options: RunOptions) -> Likeness:
    return likeness_named(options.likeness or available_likeness())


def preview(
    inputs: Inputs,
    posting: Posting,
    options: RunOptions,
    reading: Reading | None = None,
    calls: Sequence[ModelCall] | None = None,
) -> Report:
    """All but the PDF and the gate, with the page's fit predicted, and no model without `calls`. Safe in any thread."""
    reading = _read(posting, reading)
    report = assess(inputs, posting, options, reading)
    if report.status == "skipped":
        return report
    inputs = for_job(inputs, reading)
    report, selection, (_, rewordings, _) = _plan(inputs, posting, reading, report, calls)
    resume = predict_fit(*_worded(inputs, report, selection, rewordings))
    return _with_resume(report, selection, resume).model_copy(update={"rewordings": rewordings})


def next_question(
    inputs: Inputs, posting: Posting, options: RunOptions, calls: Sequence[ModelCall], reading: Reading | None = None
) -> Question | None:
    """What `tailor` still needs the model to answer. Wording decisions never change it. Safe in any thread."""
    if not options.model:
        return None
    reading = _read(posting, reading)
    report = assess(inputs, posting, options, reading)
    if report.status == "skipped":
        return None
    *_, progress = _plan(for_job(inputs, reading), posting, reading, report, calls)
    return progress.unanswered


def tailor(
    inputs: Inputs,
    posting: Posting,
    options: RunOptions,
    calls: Sequence[ModelCall] = (),
    reading: Reading | None = None,
) -> Outcome:
    """With a model, the run fails unless `calls` answer every `next_question`."""
    reading = _read(posting, reading)
    report = assess(inputs, posting, options, reading)
    if report.status == "skipped":
        return Outcome(report, None)
    inputs = for_job(inputs, reading)
    report, selection, (unanswered, rewordings, used) = _plan(inputs, posting, reading, report, calls)
    if unanswered:
        errors = (call.error for call in reversed(calls) if call.question == unanswered.digest)
        return Outcome(failed_report(posting, options, next(errors, "The model has not answered."), calls), None)

    fitted, rewordings = _fit_with_wording(inputs, report, selection, rewordings)
    gate = run_gate(fitted, inputs, report.gaps, options.as_of, rewordings)
    status = "ready" if all(result.passed for result in gate) else "held"
    result = {"gate": gate, "status": status, "rewordings": rewordings, "calls": used}
    pdf = fitted.pdf if status == "ready" else draft_pdf(fitted)
    return Outcome(_with_resume(report, selection, fitted.resume).model_copy(update=result), pdf)


def failed_report(posting: Posting, options: RunOptions, error: str, calls: Sequence[ModelCall] = ()) -> Report:
    return Report(
        posting_id=posting.external_job_id,
        status="failed",
        engine_version=ENGINE_VERSION,
        options=options,
        calls=tuple(calls),
        error=error,
    )


def _read(posting: Posting, known: Reading | None) -> Reading:
    """A reading from a stored report may have no key."""
    return known.model_copy(update={"posting_key": posting.key}) if known else read_posting(posting)


def _plan(
    inputs: Inputs, posting: Posting, reading: Reading, report: Report, calls: Sequence[ModelCall] | None
) -> tuple[Report, Selection, Progress]:
    """A model answers the asks, lines are chosen by the answers, and it rewords those, as far as `calls` go."""
    if calls is None or not (settings := report.options.model):
        return report, _select(inputs, posting, reading, report), Progress()
    # A run with no model never pays for loading the claim checker.
    from hermes_resume.engine.llm.rewording.asking import progress
    from hermes_resume.engine.llm.rewording.prompt import write_brief
    from hermes_resume.engine.match.consulting import consult

    asks, answering = consult(report.asks, inputs, calls)
    report = report.model_copy(update={"asks": asks})
    selection = _select(inputs, posting, reading, report)
    if answering.unanswered:
        return report, selection, answering
    # A grade, a prize or a paper's title is copied, and never reworded.
    work = (entry for entry in _predicted(inputs, report, selection).entries if not SECTIONS[entry.type].is_record)
    brief = write_brief(inputs, report, [line for entry in work for line in entry.lines])
    wording = progress(brief, inputs, settings, calls) if brief else Progress()
    return report, selection, wording._replace(calls=(*answering.calls, *wording.calls))


def _fit_with_wording(
    inputs: Inputs, report: Report, selection: Selection, judged: Sequence[Rewording]
) -> tuple[Fitted, tuple[Rewording, ...]]:
    """Only wording on the undecided draft is on offer, so a line that a rejection makes room for is the candidate's."""

    def will_be_held(resume: Resume) -> bool:
        return not content_passes(resume, inputs, report.gaps)

    def fit_with(rewordings: Sequence[Rewording]) -> Fitted:
        return fit(*_worded(inputs, report, selection, rewordings), will_be_held)

    draft = fit_with(judged)
    shown = on_the_page(judged, draft.resume, inputs)
    offered = (new for new in judged if new in shown or not new.prints)
    rewordings = tuple(decided(offered, report.options, inputs.policy.gate))
    return fit_with(rewordings) if any(
        new.status in ("rejected", "unchecked") for new in rewordings
    ) else draft, rewordings


def _worded(
    inputs: Inputs, report: Report, selection: Selection, rewordings: Sequence[Rewording]
) -> tuple[Sequence[Line | Mention], int, Compose]:
    """What fitting takes."""
    lines = reworded(selection.lines, rewordings, inputs, report.requirements)
    summary = next((new for new in rewordings if new.id == SUMMARY and new.prints), None)
    order = line_order(inputs, report.reading or Reading())
    composer = partial(
        compose,
        inputs,
        report.requirements,
        as_of=report.options.as_of,
        summary=summary,
        leading=selection.leading,
        first=order,
        skills=skills_section(inputs, report.requirements),
    )
    return selection.with_mentions(lines), selection.essential, composer


def _predicted(inputs: Inputs, report: Report, selection: Selection) -> Resume:
    return predict_fit(*_worded(inputs, report, selection, ()))


def _select(inputs: Inputs, posting: Posting, reading: Reading, report: Report) -> Selection:
    passages = posting_text(posting.job_description).passages
    text = "\n".join(passage.text for passage in passages if passage.section not in _NOT_ABOUT_THE_WORK)
    return select(
        inputs, reading, report.requirements, report.options.as_of, text, report.asks, likeness_of(report.options)
    )


def _with_resume(report: Report, selection: Selection, resume: Resume) -> Report:
    printed = {line.id for line in resume.lines}
    unprinted = (line.model_copy(update={"why": ""}) for line in selection.lines if line.id not in printed)
    runners_up = (*(RunnerUp(line=line, reason=NO_ROOM) for line in unprinted), *selection.set_aside)
    return report.model_copy(update={"resume": resume, "lines": resume.lines, "runners_up": runners_up})
