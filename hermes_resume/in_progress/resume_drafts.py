"""An uploaded resume, from the file to the one revision that it becomes."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.contrib.auth.models import User
from django.db import transaction

from feedback.proposals.saving import save_edits
from hermes_resume.accounts.members import add_candidate
from hermes_resume.convert.assisted import convert_with_model
from hermes_resume.convert.uploaded import draft_or_refusal, page_pictures
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.in_progress.models import ResumeDraft
from hermes_resume.queue.tasks import latest_task, queue_task
from hermes_resume.queue.work import Call, named_task
from pool.errors import ConflictError
from pool.merging.resume import Merged, Past, edits_to, merge_resume, with_declined
from pool.models import Candidate
from pool.revisions import current_revision, locked_revision
from pool.schema.inputs import Inputs

KEPT_FOR = timedelta(days=7)
_STRUCTURED = (".json", ".yaml", ".yml")


class UnansweredError(ConflictError):
    def __init__(self) -> None:
        super().__init__("Nothing is saved yet: there are more differences to choose between.")


@transaction.atomic
def start_draft(
    candidate: Candidate | None, user: User, file_name: str, content: bytes, use_model: bool
) -> ResumeDraft:
    draft = ResumeDraft.objects.create(
        candidate=candidate, user=user, file_name=file_name, content=content, use_model=use_model
    )
    queue_task(read_draft, candidate, draft.pk)
    return draft


def discard_abandoned_drafts(now: datetime) -> None:
    abandoned = ResumeDraft.objects.filter(created_at__lt=now - KEPT_FOR)
    # A worker asks every few seconds, and deleting takes the write lock even if nothing matches.
    if abandoned.exists():
        abandoned.delete()


@named_task("read_resume")
def read_draft(draft_id: str, call: Call) -> None:
    unread = ResumeDraft.objects.filter(pk=draft_id, inputs_json="").exclude(content=b"")
    if (draft := unread.first()) is None:
        return
    converted = call(draft_or_refusal, bytes(draft.content), draft.file_name)
    if isinstance(converted, str):
        unread.update(content=b"", error=converted)
        return
    if draft.use_model and not draft.file_name.lower().endswith(_STRUCTURED) and (model := configured_model()):
        # Not through `call`, whose time limit is shorter than a model's.
        converted = convert_with_model(converted, model)
    text = converted.text.replace("\0", "").encode(errors="replace").decode()
    pages = call(page_pictures, bytes(draft.content))
    unread.update(
        content=b"", inputs_json=converted.inputs.model_dump_json(), text=text, pages=pages, hints=converted.hints
    )


def revise_draft(draft: ResumeDraft, revised: Inputs) -> None:
    ResumeDraft.objects.filter(pk=draft.pk).update(revised_json=revised.model_dump_json())


def failure_of(draft: ResumeDraft) -> str:
    task = latest_task(read_draft, draft.pk)
    return draft.error or (task.error if task else "")


def merged(candidate: Candidate, checked: Inputs, answers: Mapping[str, str]) -> Merged:
    versions = candidate.revisions.order_by("number").values_list("inputs_json", flat=True).iterator(chunk_size=50)
    past = Past(map(Inputs.model_validate_json, versions))
    return merge_resume(current_revision(candidate).inputs, checked, past, answers)


@transaction.atomic
def use_draft(draft: ResumeDraft, checked: Inputs, answers: Mapping[str, str], user: User) -> tuple[Candidate, bool]:
    """The candidate, and whether anything changed."""
    if not ResumeDraft.objects.filter(pk=draft.pk).delete()[0]:
        raise ConflictError("This draft has been used or discarded already.")
    if draft.candidate is None:
        return add_candidate(with_declined(checked, draft.inputs, checked), operator=user), True
    base = locked_revision(draft.candidate)
    result = merged(draft.candidate, checked, answers)
    if any(difference.key not in answers for difference in result.differences):
        raise UnansweredError
    if edits := edits_to(with_declined(result.inputs, draft.inputs, checked), base.inputs):
        save_edits(base, edits, author=user.username, reason=f"Read {draft.file_name}")
    return draft.candidate, bool(edits)
