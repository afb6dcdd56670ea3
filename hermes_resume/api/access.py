"""Checking a request's key, and fetching what it is about. Another candidate's object doesn't exist: 404."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer

from feedback.models import Proposal
from hermes_resume.accounts import keys
from hermes_resume.accounts.models import ApiKey, Scope
from hermes_resume.accounts.permissions import key_allows
from hermes_resume.accounts.throttling import count_request, count_wrong_key
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from pool.models import Revision


class KeyedRequest(HttpRequest):
    auth: ApiKey


class Key(HttpBearer):
    def __init__(self, scope: Scope) -> None:
        super().__init__()
        self.scope = scope

    def authenticate(self, request: HttpRequest, token: str) -> ApiKey | None:
        key = keys.authenticate(token.strip())
        if key is None:
            # A right key is never refused for this, or one broken script would shut out every client at its address.
            count_wrong_key(request.META["REMOTE_ADDR"])
            return None
        count_request(key)
        if not key_allows(key, self.scope):
            raise AuthorizationError(message=f"This needs a key with the {self.scope} scope.")
        return key


def find_posting(request: KeyedRequest, posting_id: UUID) -> JobPosting:
    return get_object_or_404(request.auth.candidate.postings, pk=posting_id)


def find_run(request: KeyedRequest, run_id: UUID) -> Run:
    return get_object_or_404(Run, pk=run_id, posting__candidate=request.auth.candidate)


def find_proposal(request: KeyedRequest, proposal_id: UUID) -> Proposal:
    return get_object_or_404(request.auth.candidate.proposals, pk=proposal_id)


def find_revision(request: KeyedRequest, number: int) -> Revision:
    return get_object_or_404(request.auth.candidate.revisions, number=number)
