from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status

from feedback.evaluation import scenarios
from feedback.evaluation.judging.scenario import Expectation
from feedback.models import StoredScenario
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_posting
from hermes_resume.api.paging import Offset, one_page
from hermes_resume.api.schemas import Success
from hermes_resume.engine.values.posting import Posting
from pool.errors import UserError
from pool.schema.base import Value

router = Router(tags=["Scenarios"], auth=Key(Scope.OPERATE))


class ScenarioIn(Value):
    """For a job that is here already, or for a posting that is only to be tested on."""

    job_description_id: UUID | None = None
    posting: Posting | None = None
    expect: Expectation


class ScenarioOut(Schema):
    id: UUID
    job_description_id: UUID | None
    title: str
    company_name: str
    as_of: date
    side: StoredScenario.Side
    expect: Expectation | None
    retired: bool

    @staticmethod
    def resolve_job_description_id(scenario: StoredScenario) -> UUID | None:
        return scenario.job_id

    @staticmethod
    def resolve_expect(scenario: StoredScenario) -> Expectation | None:
        return scenario.expect if scenario.decision else None

    @staticmethod
    def resolve_retired(scenario: StoredScenario) -> bool:
        return scenario.retired_at is not None


class SuiteOut(Schema):
    version: int
    development: int
    holdout: int
    needed: int
    looks_left: int


class ScenarioReply(Success):
    scenario: ScenarioOut


class ScenariosReply(Success):
    suite: SuiteOut
    scenarios: list[ScenarioOut]
    next_offset: int | None


class ImportReply(Success):
    suite: SuiteOut
    imported: int


@router.get("scenarios", auth=Key(Scope.REVIEW), response=ScenariosReply)
def list_scenarios(request: KeyedRequest, retired: bool = False, offset: Offset = 0) -> dict[str, Any]:
    rows, next_offset = one_page(scenarios.listed(request.auth.candidate, retired=retired), offset)
    return {"suite": scenarios.summary_of(request.auth.candidate), "scenarios": rows, "next_offset": next_offset}


@router.post("scenarios", response={201: ScenarioReply})
def add_scenario(request: KeyedRequest, sent: ScenarioIn) -> Status[dict[str, Any]]:
    """Send `job_description_id` to overrule what that job expects, or a `posting` that isn't a scenario yet."""
    candidate, author = request.auth.candidate, request.auth.author
    if sent.posting and not sent.job_description_id:
        added = scenarios.add_posting(candidate, sent.posting, sent.expect, author=author)
    elif sent.job_description_id and not sent.posting:
        added = scenarios.add_scenario(find_posting(request, sent.job_description_id), sent.expect, author=author)
    else:
        raise UserError("Send either job_description_id or posting.")
    return Status(201, {"scenario": added})


@router.get("scenarios/export")
def export_scenarios(request: KeyedRequest) -> HttpResponse:
    return HttpResponse(scenarios.export_scenarios(request.auth.candidate), content_type="application/jsonl")


@router.post("scenarios/import", response=ImportReply)
def import_scenarios(request: KeyedRequest) -> dict[str, Any]:
    """The body is JSON Lines, as an export writes them."""
    imported = scenarios.import_upload(request.auth.candidate, request.body, "body", author=request.auth.author)
    return {"suite": scenarios.summary_of(request.auth.candidate), "imported": imported}


@router.post("scenarios/{uuid:scenario_id}/retire", response=ScenarioReply)
def retire_scenario(request: KeyedRequest, scenario_id: UUID) -> dict[str, Any]:
    return _set_retired(request, scenario_id, True)


@router.post("scenarios/{uuid:scenario_id}/restore", response=ScenarioReply)
def restore_scenario(request: KeyedRequest, scenario_id: UUID) -> dict[str, Any]:
    return _set_retired(request, scenario_id, False)


def _set_retired(request: KeyedRequest, scenario_id: UUID, retired: bool) -> dict[str, Any]:
    scenario = get_object_or_404(request.auth.candidate.scenarios, pk=scenario_id)
    scenarios.set_retired(scenario, retired, author=request.auth.author)
    return {"scenario": scenario}
