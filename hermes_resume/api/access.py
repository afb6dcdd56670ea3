"""Fetching the object that a route is about. What isn't the key's candidate's doesn't exist: 404."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from feedback.models import Proposal
from hermes_resume.api.auth import KeyedRequest
from hermes_resume.runs.models import JobPosting, Run
from pool.models import Revision


def find_posting(request: KeyedRequest, posting_id: UUID) -> JobPosting:
    return get_object_or_404(request.auth.candidate.postings, pk=posting_id)


def find_run(request: KeyedRequest, run_id: UUID) -> Run:
    return get_object_or_404(Run, pk=run_id, posting__candidate=request.auth.candidate)


def find_proposal(request: KeyedRequest, proposal_id: UUID) -> Proposal:
    return get_object_or_404(request.auth.candidate.proposals, pk=proposal_id)


def find_revision(request: KeyedRequest, number: int) -> Revision:
    return get_object_or_404(request.auth.candidate.revisions, number=number)
