"""The remarks that one person has gathered on one job, and not yet sent. They follow it from run to run."""

from contextlib import suppress
from functools import cached_property

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from feedback.models import Feedback
from feedback.reviews.remarks import Remark, give_review, inputs_after
from hermes_resume.in_progress.models import DraftRemark
from hermes_resume.runs.models import Run
from pool.edits import EDITS, StaleEditError, apply, bind
from pool.errors import ConflictError, UserError
from pool.models import Revision
from pool.revisions import current_revision, locked_revision
from pool.schema.inputs import Inputs

MOST_REMARKS = 50


class UnsentReview:
    def __init__(self, run: Run, user: User) -> None:
        self.run = run
        self.user = user

    @cached_property
    def revision(self) -> Revision:
        """What every remark is made on: an edit of an older one could never be approved."""
        return current_revision(self.run.posting.candidate)

    def drafts(self) -> QuerySet[DraftRemark]:
        of_the_job = Run.objects.filter(posting_id=self.run.posting_id)
        return DraftRemark.objects.filter(run__in=of_the_job, user=self.user).order_by("pk")

    @cached_property
    def stale(self) -> dict[DraftRemark, str]:
        """The remarks that would erase a change made since they were gathered, each with that change."""
        earlier = self.drafts().exclude(revision=self.revision)
        return {draft: change for draft in earlier if (change := _changed_since(draft, self.revision))}

    def remarks(self, *, but: str = "") -> list[Remark]:
        """Those that can be sent. `but` is the address of a form whose earlier remark is being revised."""
        drafts = self.drafts().exclude(address=but) if but else self.drafts()
        return [draft.remark for draft in drafts.prefetch_related("run") if draft not in self.stale]

    def inputs(self, *, but: str = "") -> Inputs:
        """The current inputs with `remarks` applied or, if those no longer go together, without them."""
        with suppress(UserError):
            if remarks := self.remarks(but=but):
                return inputs_after(remarks, self.revision.inputs)
        return self.revision.inputs

    @transaction.atomic
    def add(self, remark: Remark, *, address: str = "", typed: str = "") -> None:
        others = self.remarks(but=address)
        if len(others) >= MOST_REMARKS:
            raise UserError(f"A review holds up to {MOST_REMARKS} remarks. Send these, then start another.")
        inputs_after([*others, remark], self.revision.inputs)
        self.forget(address)
        self.drafts().create(
            run=self.run,
            revision=self.revision,
            user=self.user,
            comment=remark.comment,
            rating=remark.rating,
            target=remark.target,
            edits_json=EDITS.dump_json(tuple(remark.edits)).decode(),
            answering_id=remark.answering,
            address=address,
            typed=typed if address else "",
        )

    def forget(self, address: str) -> None:
        if address:
            self.drafts().filter(address=address).delete()

    def remove(self, draft_id: int) -> None:
        self.drafts().filter(pk=draft_id).delete()

    @transaction.atomic
    def send_alone(self, remark: Remark, *, address: str = "") -> list[Feedback]:
        if remark.edits and locked_revision(self.run.posting.candidate) != self.revision:
            raise ConflictError("The set-up changed just now. Check this, and send it again.")
        self.forget(address)
        return give_review(self.run, [remark], author=self.user.username)

    @transaction.atomic
    def send(self) -> list[Feedback]:
        # The lock also keeps a second tab from sending the same review again.
        self.revision = locked_revision(self.run.posting.candidate)
        drafts = list(self.drafts())
        if not drafts:
            raise ConflictError("There is nothing left to send: this review was sent or emptied in another tab.")
        if self.stale:
            raise ConflictError("A remark in your review would erase a later change. Make it again, or remove it.")
        made = give_review(self.run, [draft.remark for draft in drafts], author=self.user.username)
        self.drafts().filter(pk__in=[draft.pk for draft in drafts]).delete()
        return made


def _changed_since(draft: DraftRemark, current: Revision) -> str:
    try:
        apply(bind(draft.remark.edits, (draft.revision or draft.run.revision).inputs), current.inputs)
    except StaleEditError as error:
        return str(error)
    except UserError:
        # It builds on another remark, and stands or falls with that one.
        pass
    return ""
