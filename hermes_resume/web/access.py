"""Fetching the object that a page is about, for the person who asks. What isn't theirs doesn't exist: 404."""

from typing import cast
from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from feedback.models import Feedback, OperatorQuestion, Proposal, StoredScenario
from hermes_resume.accounts.models import ApiKey, Invitation, Membership, Role
from hermes_resume.accounts.permissions import may_add_candidates, role_of, visible_keys
from hermes_resume.in_progress.models import ResumeDraft
from hermes_resume.jobs.models import Board, JobPosting
from hermes_resume.runs.agents.models import PushedResume
from hermes_resume.runs.models import Run
from pool.models import Candidate


class Request(HttpRequest):
    """A signed-in request. `candidate` and `is_operator` are set by `enter`, and drive the page's navigation."""

    htmx: HtmxDetails
    candidate: Candidate
    is_operator: bool


def person(request: HttpRequest) -> User:
    return cast(User, request.user)


def enter(request: Request, candidate: Candidate, *, operator: bool = False) -> Candidate:
    role = role_of(person(request), candidate)
    if role is None:
        raise Http404
    request.candidate = candidate
    request.is_operator = role == Role.OPERATOR
    if operator and not request.is_operator:
        raise PermissionDenied("Only an operator can do this. Leave a remark on a resume to propose a change.")
    return candidate


def candidate_for(request: Request, slug: str, *, operator: bool = False) -> Candidate:
    return enter(request, get_object_or_404(Candidate, slug=slug), operator=operator)


def job_for(request: Request, slug: str, posting_id: UUID, *, operator: bool = False) -> JobPosting:
    return get_object_or_404(candidate_for(request, slug, operator=operator).postings, pk=posting_id)


def run_for(request: Request, run_id: UUID, *, operator: bool = False) -> Run:
    run = get_object_or_404(Run.objects.select_related("posting__candidate", "revision"), pk=run_id)
    enter(request, run.posting.candidate, operator=operator)
    return run


def proposal_for(request: Request, proposal_id: UUID, *, operator: bool = False) -> Proposal:
    proposal = get_object_or_404(Proposal.objects.select_related("candidate", "base", "revision"), pk=proposal_id)
    enter(request, proposal.candidate, operator=operator)
    return proposal


def scenario_for(request: Request, scenario_id: UUID, *, operator: bool = False) -> StoredScenario:
    scenario = get_object_or_404(StoredScenario.objects.select_related("candidate"), pk=scenario_id)
    enter(request, scenario.candidate, operator=operator)
    return scenario


def membership_for(request: Request, slug: str, membership_id: int) -> Membership:
    return get_object_or_404(candidate_for(request, slug, operator=True).memberships, pk=membership_id)


def invitation_for(request: Request, slug: str, invitation_id: UUID) -> Invitation:
    return get_object_or_404(candidate_for(request, slug, operator=True).invitations, pk=invitation_id)


def board_for(request: Request, slug: str, board_id: UUID) -> Board:
    return get_object_or_404(Board, candidate=candidate_for(request, slug, operator=True), pk=board_id)


def key_for(request: Request, slug: str, key_id: UUID) -> ApiKey:
    return get_object_or_404(visible_keys(person(request), candidate_for(request, slug)), pk=key_id)


def remark_for(request: Request, remark_id: UUID, *, operator: bool = False) -> Feedback:
    remark = get_object_or_404(Feedback.objects.select_related("run__posting__candidate"), pk=remark_id)
    enter(request, remark.candidate, operator=operator)
    return remark


def pushed_resume_for(request: Request, resume_id: UUID) -> PushedResume:
    resume = get_object_or_404(PushedResume.objects.select_related("candidate"), pk=resume_id)
    enter(request, resume.candidate)
    return resume


def question_for(request: Request, slug: str, question_id: UUID) -> OperatorQuestion:
    return get_object_or_404(candidate_for(request, slug, operator=True).questions, pk=question_id)


def resume_draft_for(request: Request, resume_id: UUID) -> ResumeDraft:
    draft = get_object_or_404(ResumeDraft.objects.select_related("candidate").defer("content"), pk=resume_id)
    if draft.candidate:
        enter(request, draft.candidate, operator=True)
    elif draft.user_id != person(request).pk or not may_add_candidates(person(request)):
        raise Http404
    return draft
