"""What each cycle gained and cost. A cycle lasts from the start of one sweep to the start of the next."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from feedback.follow_up.verifying import NEW_POSTINGS
from feedback.insights.experiments import Experiment, experiments_of, newest_first
from feedback.insights.figures import MOST_STEPS, Basis, Chart, Figure, Step
from feedback.models import Evaluation, Look, Proposal, Sweep, SweepCall
from hermes_resume.engine.values.model import ModelSettings
from pool.models import Candidate, undone_revisions

_NO_SWEEP = "It needs 1 sweep. Start one on the Sweep page."
_NO_MODEL = "No model was asked, so there is no cost to count."
_NO_PRICES = "The model had no prices. Set HERMES_LLM_INPUT_PRICE and HERMES_LLM_OUTPUT_PRICE."
_NO_GAIN = "It needs 1 applied edit that gains something."


class _Spending(NamedTuple):
    at: datetime
    # None if the model had no prices.
    cost: float | None


def applied_in(sweep: Sweep) -> QuerySet[Proposal]:
    """The proposals that were approved in the cycle which this sweep began."""
    later = _sweeps(sweep.candidate).filter(started_at__gt=sweep.started_at).order_by("started_at").first()
    applied = _applied_since(sweep.candidate, sweep.started_at)
    return applied.filter(decided_at__lt=later.started_at) if later else applied


def cycle_charts(candidate: Candidate) -> list[Chart]:
    sweeps = list(_sweeps(candidate).order_by("-started_at").values_list("pk", "started_at")[:MOST_STEPS])[::-1]
    applied = list(_applied_since(candidate, sweeps[0][1])) if sweeps else []
    spending = _spending_since(candidate, sweeps[0][1]) if sweeps else []
    first_number = _sweeps(candidate).count() - len(sweeps) + 1
    decided = list(zip((proposal.decided_at for proposal in applied), experiments_of(applied), strict=True))
    gains, costs = [], []
    for index, (sweep_id, start) in enumerate(sweeps):
        end = sweeps[index + 1][1] if index + 1 < len(sweeps) else None
        edits = [edit for at, edit in decided if _within(at, start, end)]
        expected, observed = _gains(edits)
        step = Step(
            label=f"Cycle {first_number + index}",
            revisions=tuple(sorted(edit.revision for edit in edits if edit.revision)),
            records=f"{reverse('experiments', args=[candidate.slug])}?cycle={sweep_id}",
            figures=(expected, observed),
        )
        spent = [one.cost for one in spending if _within(one.at, start, end)]
        cost = _cost(spent, expected if observed.value is None else observed)
        gains.append(step)
        costs.append(step.model_copy(update={"figures": (cost,)}))
    return [
        Chart(
            id="gain",
            title="Gain per cycle",
            method="Points out of 100 from the edits applied between one sweep and the next, less those undone.",
            shape="bars",
            steps=tuple(gains),
            needs="It needs 1 tested edit applied after a sweep. See the inbox." if sweeps else _NO_SWEEP,
        ),
        Chart(
            id="cost",
            title="Cost per point gained",
            method="What a cycle's proposers and tests spent on the model, in its prices' currency, over its gain.",
            shape="bars",
            steps=tuple(costs),
            needs=(_why_no_cost([one.cost for one in spending]) or _NO_GAIN) if sweeps else _NO_SWEEP,
        ),
    ]


def _sweeps(candidate: Candidate) -> QuerySet[Sweep]:
    """The finished sweeps. An unfinished one begins no cycle."""
    return candidate.sweeps.exclude(finished_at=None)


def _applied_since(candidate: Candidate, start: datetime) -> QuerySet[Proposal]:
    """An edit and the one that undoes it cancel out, so neither counts."""
    applied = newest_first(candidate).filter(status=Proposal.Status.APPROVED, decided_at__gte=start)
    return applied.filter(revision__reverts=None).exclude(revision__number__in=list(undone_revisions(candidate.pk)))


def _within(moment: datetime | None, start: datetime, end: datetime | None) -> bool:
    return moment is not None and start <= moment and (end is None or moment < end)


def _gains(edits: Sequence[Experiment]) -> tuple[Figure, Figure]:
    def total(name: str, basis: Basis, figures: list[Figure | None], lacking: str) -> Figure:
        known = [figure.value for figure in figures if figure and figure.value is not None]
        if not known:
            detail = lacking if edits else "No edit was applied."
            return Figure(name=name, basis=basis, unit="points", value=None, detail=detail)
        detail = f"From {len(known)} of {len(edits)} edit{'s' if len(edits) > 1 else ''}."
        return Figure(name=name, basis=basis, unit="points", value=sum(known), detail=detail)

    new_jobs = f"It needs {NEW_POSTINGS} later jobs, and their reviews."
    return (
        total("Expected from past jobs", "expected", [edit.expected for edit in edits], "It needs 1 finished test."),
        total("Measured on new jobs", "measured", [edit.observed for edit in edits], new_jobs),
    )


def _spending_since(candidate: Candidate, start: datetime) -> list[_Spending]:
    calls = SweepCall.objects.filter(sweep__candidate=candidate, sweep__started_at__gte=start)
    spending = [_Spending(*call) for call in calls.values_list("sweep__started_at", "cost")]
    for tests in (Evaluation.objects.filter(proposal__candidate=candidate), Look.objects.filter(candidate=candidate)):
        with_a_model = tests.filter(created_at__gte=start).exclude(model_json="")
        for at, model_json, cost in with_a_model.values_list("created_at", "model_json", "cost"):
            model = ModelSettings.model_validate_json(model_json)
            spending.append(_Spending(at, None if None in (model.input_price, model.output_price) else cost))
    return spending


def _why_no_cost(spent: Sequence[float | None]) -> str:
    if not spent:
        return _NO_MODEL
    return _NO_PRICES if None in spent else ""


def _cost(spent: Sequence[float | None], gain: Figure) -> Figure:
    """The cost per point. It is measured or expected according to the gain that it is divided by."""
    unknown = Figure(name="Cost per point", basis=gain.basis, unit="money", value=None, detail=_why_no_cost(spent))
    if unknown.detail:
        return unknown
    total = sum(cost or 0 for cost in spent)
    if gain.value is None or gain.value <= 0:
        return unknown.model_copy(update={"detail": f"{total:.4f} was spent. {_NO_GAIN}"})
    return unknown.model_copy(update={"value": total / gain.value, "detail": f"{total:.4f} for {gain.text}."})
