"""Building a playbook from the shareable parts of a candidate's policy, with their measured results."""

from collections.abc import Iterator
from typing import NamedTuple

from feedback.follow_up.cases import observations_in, points
from feedback.follow_up.lessons import MeasuredLesson, measured_lessons
from feedback.models import Verification
from feedback.playbooks.file import (
    NEVER_LOOSENED,
    VERSION,
    Card,
    LeftOut,
    Playbook,
    Result,
    Settings,
    SharedLesson,
    without_loosening,
)
from feedback.playbooks.privacy import PersonalText
from pool.edits import SetPolicy
from pool.edits.draft import Draft
from pool.edits.phrasing import field_name, field_value
from pool.models import Candidate, Revision
from pool.revisions import current_revision
from pool.schema.policy import GatePolicy, Lesson, Policy

RESULTS_LOOKED_AT = 100


class Export(NamedTuple):
    playbook: Playbook
    left_out: list[LeftOut]


def export_playbook(candidate: Candidate) -> Export:
    revision = current_revision(candidate)
    gate, looser = without_loosening(revision.inputs.policy.gate, GatePolicy())
    policy, personal = revision.inputs.policy.model_copy(update={"gate": gate}), PersonalText(revision.inputs)
    left_out = [LeftOut(setting, NEVER_LOOSENED) for setting in looser]
    terms, lessons, results = [], [], list(_settings_results(revision, policy))
    for term in policy.terms:
        if why := personal.why(term.name, *term.aliases):
            left_out.append(LeftOut(f"The term “{term.name}”", why))
        else:
            terms.append(term)
    for measured in measured_lessons(revision):
        if why := _why_not_shared(measured.lesson, personal):
            left_out.append(LeftOut(measured.words, why))
        else:
            lessons.append(SharedLesson(**measured.lesson.model_dump(include=set(SharedLesson.model_fields))))
            results.append(_lesson_result(measured))
    playbook = Playbook(
        playbook_version=VERSION,
        card=Card(results=tuple(results)),
        settings=Settings(**policy.model_dump(include=set(Settings.model_fields))),
        terms=tuple(terms),
        lessons=tuple(lessons),
    )
    return Export(playbook, left_out)


def _why_not_shared(lesson: Lesson, personal: PersonalText) -> str:
    if lesson.retired:
        return "It is retired."
    if lesson.fact or lesson.kind in ("prefer_fact", "avoid_fact"):
        return "It names a fact."
    if not lesson.is_about_style:
        return "It is part of the candidate's resume."
    if lesson.when.posting:
        return "It is for one job."
    if not lesson.text:
        return "It says nothing."
    return personal.why(lesson.text, *lesson.when.roles, *lesson.when.skills)


def _lesson_result(measured: MeasuredLesson) -> Result:
    about, measure = measured.words[:200], measured.measure
    if measure is None or measure.gain is None:
        return Result(about=about, outcome="Not measured")
    outcome = measure.get_outcome_display()
    return Result(about=about, outcome=outcome, reviewed_jobs=measure.scenarios, measured_points=points(measure.gain))


def _settings_results(current: Revision, shared: Policy) -> Iterator[Result]:
    """The results of proposals that changed only settings, if the playbook still has those values."""
    draft = Draft(current.inputs.model_copy(update={"policy": shared}))
    measured = Verification.objects.filter(revision__candidate=current.candidate_id, observed__isnull=False)
    newest = measured.select_related("revision").defer("revision__inputs_json").order_by("-revision__number")
    for verification in newest[:RESULTS_LOOKED_AT]:
        edits = verification.revision.edits
        held = [edit for edit in edits if isinstance(edit, SetPolicy) and edit.slot().read(draft) == edit.value]
        if len(held) == len(edits):
            yield Result(
                about="; ".join(f"{field_name(e.slot())}: {field_value(e.slot(), e.value, draft)}" for e in held),
                outcome=verification.get_outcome_display(),
                reviewed_jobs=sum(case.gain is not None for case in observations_in(verification.cases)),
                expected_points=points(verification.expected),
                measured_points=points(verification.observed),
            )
