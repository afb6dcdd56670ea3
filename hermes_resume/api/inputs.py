"""A candidate's set-up and its history."""

from typing import Any

from ninja import Query, Router, Schema, Status
from pydantic import Field, StrictBool

from feedback.proposals.saving import save_edits
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_revision
from hermes_resume.api.paging import Paging, matching, page_after
from hermes_resume.api.revisions import RevisionOut, RevisionReply
from hermes_resume.api.schemas import ChangeOut, Edits, FilledRemark, Moment, Paged, Remark, RevisionNumber
from pool.answering import answer_lines, lines_to_ask
from pool.models import Revision
from pool.revisions import current_revision
from pool.schema.base import Id, Value
from pool.schema.inputs import Inputs

router = Router(tags=["Set-up"], auth=Key(Scope.REVIEW))


class EditsIn(Value):
    base_revision: RevisionNumber
    reason: FilledRemark
    edits: Edits


class RevisionFilters(Paging):
    author: Remark | None = None
    since: Moment | None = None


class RevisionsReply(Paged):
    revisions: list[RevisionOut]


class DiffReply(RevisionReply):
    edits: list[dict[str, Any]]
    changes: list[ChangeOut]


class InputsReply(RevisionReply):
    inputs: Inputs


class AnswersIn(Value):
    answers: dict[Id, StrictBool] = Field(min_length=1)


class WaitingLine(Schema):
    """`suggested` is whether the browser would start the line ticked. If it wouldn't, `doubt` says why."""

    key: str
    text: str = Field(alias="item.text")
    entry: str = Field(alias="entry.label")
    role: str = Field(alias="role.title")
    suggested: bool = Field(alias="starts_ticked")
    doubt: str


class WaitingReply(RevisionReply):
    lines: list[WaitingLine]


@router.get("inputs", response=InputsReply)
def get_inputs(request: KeyedRequest, revision: RevisionNumber | None = None) -> dict[str, Any]:
    """The profile, the policy and the evidence, at the current revision or the one named."""
    shown = find_revision(request, revision) if revision else current_revision(request.auth.candidate)
    return {"revision": shown, "inputs": shown.inputs}


@router.post("inputs/edits", auth=Key(Scope.OPERATE), response={201: DiffReply})
def edit_inputs(request: KeyedRequest, sent: EditsIn) -> Status[dict[str, Any]]:
    """`base_revision` is the one that you read. If a value that an edit replaces has changed since, this is 409."""
    base = find_revision(request, sent.base_revision)
    return Status(201, _with_diff(save_edits(base, sent.edits, author=request.auth.author, reason=sent.reason)))


@router.get("inputs/unconfirmed", response=WaitingReply)
def list_unconfirmed(request: KeyedRequest) -> dict[str, Any]:
    """The lines that nobody has confirmed. A resume that prints one is held."""
    revision = current_revision(request.auth.candidate)
    return {"revision": revision, "lines": lines_to_ask(revision.inputs)}


@router.post("inputs/confirm", auth=Key(Scope.OPERATE), response=WaitingReply)
def confirm_lines(request: KeyedRequest, sent: AnswersIn) -> dict[str, Any]:
    """`answers` says for each line's key whether it may print. The reply lists the lines that still wait.

    Sending the same answers again changes nothing. An unknown key, or one already answered the other way, is 409.
    """
    answer_lines(request.auth.candidate, sent.answers, author=request.auth.author)
    return list_unconfirmed(request)


@router.get("revisions", response=RevisionsReply)
def list_revisions(request: KeyedRequest, filters: Query[RevisionFilters]) -> dict[str, Any]:
    revisions = request.auth.candidate.revisions.defer("inputs_json", "edits_json")
    found = matching(revisions, author=filters.author, created_at__gte=filters.since)
    rows, next_cursor = page_after(found, filters, by="number")
    return {"revisions": rows, "next_cursor": next_cursor}


@router.get("revisions/{int:number}", response=DiffReply)
def get_revision(request: KeyedRequest, number: int) -> dict[str, Any]:
    return _with_diff(find_revision(request, number))


def _with_diff(revision: Revision) -> dict[str, Any]:
    return {
        "revision": revision,
        "edits": [edit.model_dump(mode="json") for edit in revision.edits],
        "changes": list(revision.changes),
    }
