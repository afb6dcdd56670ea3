"""Reading proposals and how they tested, and asking for tests."""

from typing import Any
from uuid import UUID

from ninja import Query, Router, Schema, Status

from feedback.evaluation.development import queue_evaluation
from feedback.evaluation.final_test import ask_for_final_test
from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.judging.verdict import Judgement
from feedback.evaluation.status import evaluation_status
from feedback.models import Look, Proposal, StoredCase
from feedback.proposals.proposing import why_stale
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_proposal
from hermes_resume.api.paging import Offset, Paging, matching, one_page, page_after
from hermes_resume.api.revisions import ProposalOut
from hermes_resume.api.schemas import ChangeOut, Moment, Paged, Success
from pool.changes import describe

router = Router(tags=["Evaluations"], auth=Key(Scope.REVIEW))


class Pins(Schema):
    revision: int
    suite_version: int
    engine_version: str
    model: str | None


class EvaluationOut(Schema):
    """The results are null until `status` is `complete` or `incomplete`."""

    status: str
    done: int = 0
    total: int = 0
    pins: Pins | None = None
    verdict: str | None = None
    sentence: str | None = None
    error: str | None = None
    unconfirmed: bool | None = None
    blocked: bool | None = None
    fixes_own_case: bool | None = None
    made_worse: list[UUID] | None = None
    development: Judgement | None = None
    final_test: Look.Outcome | None = None
    looks_left: int


class CaseOut(Schema):
    scenario_id: UUID
    title: str
    company_name: str
    expect: Expectation
    own: bool
    counted: bool
    changed: bool
    gain: float | None
    before: dict[str, Any]
    after: dict[str, Any]


class ProposalFilters(Paging):
    status: Proposal.Status | None = None
    kind: Proposal.Kind | None = None
    since: Moment | None = None


class ProposalsReply(Paged):
    proposals: list[ProposalOut]


class EvaluationReply(Success):
    proposal: ProposalOut
    edits: list[dict[str, Any]]
    changes: list[ChangeOut]
    stale: str | None
    evaluation: EvaluationOut


class CasesReply(Success):
    cases: list[CaseOut]
    next_offset: int | None


@router.get("proposals", response=ProposalsReply)
def list_proposals(request: KeyedRequest, filters: Query[ProposalFilters]) -> dict[str, Any]:
    proposals = request.auth.candidate.proposals.defer("edits_json")
    found = matching(proposals, status=filters.status, kind=filters.kind, created_at__gte=filters.since)
    rows, next_cursor = page_after(found, filters)
    return {"proposals": rows, "next_cursor": next_cursor}


@router.get("proposals/{uuid:proposal_id}", response=EvaluationReply)
def get_proposal(request: KeyedRequest, proposal_id: UUID) -> dict[str, Any]:
    return _described(find_proposal(request, proposal_id))


@router.get("proposals/{uuid:proposal_id}/cases", response=CasesReply)
def list_cases(request: KeyedRequest, proposal_id: UUID, offset: Offset = 0) -> dict[str, Any]:
    """Those that changed come first. There are none while the evaluation is running or stale."""
    testing = evaluation_status(find_proposal(request, proposal_id))
    cases = testing.evaluation.cases.all() if testing.evaluation and testing.has_result else StoredCase.objects.none()
    rows, next_offset = one_page(cases.select_related("scenario"), offset)
    return {"cases": [_case(row) for row in rows], "next_offset": next_offset}


@router.post("proposals/{uuid:proposal_id}/evaluate", auth=Key(Scope.OPERATE), response={202: EvaluationReply})
def evaluate_again(request: KeyedRequest, proposal_id: UUID) -> Status[dict[str, Any]]:
    """Runs a stale or incomplete evaluation again."""
    proposal = find_proposal(request, proposal_id)
    queue_evaluation(proposal)
    return Status(202, _described(proposal))


@router.post(
    "proposals/{uuid:proposal_id}/final-test",
    auth=Key(Scope.OPERATE),
    response={200: EvaluationReply, 202: EvaluationReply},
)
def run_final_test(request: KeyedRequest, proposal_id: UUID) -> Status[dict[str, Any]]:
    proposal = find_proposal(request, proposal_id)
    look = ask_for_final_test(proposal, author=request.auth.author)
    return Status(202 if look.outcome == Look.Outcome.WAITING else 200, _described(proposal))


def _described(proposal: Proposal) -> dict[str, Any]:
    return {
        "proposal": proposal,
        "edits": [edit.model_dump(mode="json") for edit in proposal.edits],
        "changes": list(describe(proposal.edits, proposal.base.inputs)),
        "stale": why_stale(proposal),
        "evaluation": _evaluation(proposal),
    }


def _evaluation(proposal: Proposal) -> dict[str, Any]:
    testing = evaluation_status(proposal)
    fields: dict[str, Any] = {"status": testing.status, "looks_left": testing.looks_left}
    if (evaluation := testing.evaluation) is None:
        return fields
    pins = Pins(
        revision=evaluation.revision.number,
        suite_version=evaluation.suite_version,
        engine_version=evaluation.engine_version,
        model=evaluation.model.model if evaluation.model else None,
    )
    fields |= {"done": evaluation.done, "total": evaluation.total, "pins": pins}
    if testing.has_result:
        results = ("verdict", "sentence", "error", "unconfirmed", "blocked", "fixes_own_case", "development")
        fields |= {name: getattr(evaluation, name) for name in results}
        fields["made_worse"] = list(evaluation.cases.filter(worse=True).values_list("scenario_id", flat=True))
        fields["final_test"] = testing.look.outcome if testing.look else None
    return fields


def _case(stored: StoredCase) -> CaseOut:
    case, left_out = stored.value, {"scenario_id", "calls"}
    return CaseOut(
        scenario_id=stored.scenario_id,
        title=stored.scenario.title,
        company_name=stored.scenario.company_name,
        expect=stored.expect,
        own=stored.own,
        counted=stored.counted,
        changed=case.changed,
        gain=case.gain,
        before=case.before.model_dump(mode="json", exclude=left_out),
        after=case.after.model_dump(mode="json", exclude=left_out),
    )
