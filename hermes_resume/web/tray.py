"""The remarks that one person has gathered on one run, and not yet sent."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from feedback.models import Feedback
from feedback.reviewing.remarks import Remark, give_review, inputs_after
from hermes_resume.runs.models import Run
from hermes_resume.web.models import DraftRemark
from pool.edits import EDITS
from pool.errors import ConflictError, UserError

MOST_REMARKS = 50


class Tray:
    def __init__(self, run: Run, user: User) -> None:
        self.run = run
        self.user = user

    def drafts(self) -> QuerySet[DraftRemark]:
        return DraftRemark.objects.filter(run=self.run, user=self.user).order_by("pk")

    def remarks(self, *, but: str = "") -> list[Remark]:
        """`but` is the address of a form whose earlier remark is being revised."""
        return [draft.remark for draft in self.drafts() if not but or draft.address != but]

    @transaction.atomic
    def add(self, remark: Remark, *, address: str = "", typed: str = "") -> None:
        others = self.remarks(but=address)
        if len(others) >= MOST_REMARKS:
            raise UserError(f"A review holds up to {MOST_REMARKS} remarks. Send these, then start another.")
        inputs_after([*others, remark], self.run.revision.inputs)
        self.forget(address)
        self.drafts().create(
            run=self.run,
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
        self.forget(address)
        return give_review(self.run, [remark], author=self.user.username)

    @transaction.atomic
    def send(self) -> list[Feedback]:
        # The lock keeps a second tab from sending the same review again.
        drafts = list(self.drafts().select_for_update())
        if not drafts:
            raise ConflictError("There is nothing left to send: this review was sent or emptied in another tab.")
        made = give_review(self.run, [draft.remark for draft in drafts], author=self.user.username)
        self.drafts().filter(pk__in=[draft.pk for draft in drafts]).delete()
        return made
