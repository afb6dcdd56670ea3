"""The tables for candidates, their revisions, and the folders that were imported or exported."""

import uuid
from collections.abc import Callable, Collection
from functools import cached_property
from threading import Lock
from typing import Any, Self

from django.db import models

from pool.changes import Change, describe
from pool.confirming import all_unconfirmed
from pool.edits import EDITS, Edit
from pool.errors import UserError
from pool.schema.inputs import Inputs

# Stored with every row that holds JSON, so that a later schema can tell which ones to upgrade as it reads them.
FORMAT = 2
CACHED_REVISIONS = 64

_parsed: dict[str, Inputs] = {}
_lock = Lock()


def refuse_newer(stored_format: int, what: str) -> None:
    if stored_format > FORMAT:
        raise UserError(
            f"This {what} was saved by a newer release of Hermes Resume: it has format {stored_format}, "
            f"and this release reads {FORMAT}. Upgrade to open it."
        )


def cached_inputs(revision_hash: str, read: Callable[[], Inputs]) -> Inputs:
    """`read` is called only on a miss, so a query may defer the large column that it parses."""
    inputs = _parsed.get(revision_hash) or read()
    with _lock:
        _parsed.pop(revision_hash, None)
        _parsed[revision_hash] = inputs
        if len(_parsed) > CACHED_REVISIONS:
            del _parsed[next(iter(_parsed))]
    return inputs


class Versioned(models.Model):
    """A row that holds JSON. One from a newer release is refused as it is read, before any of it is misread."""

    format = models.PositiveSmallIntegerField(default=FORMAT)

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = super().from_db(db, field_names, values)
        if "format" in field_names:
            refuse_newer(row.format, str(cls._meta.verbose_name))
        return row


class Candidate(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    slug = models.SlugField(max_length=50, unique=True)
    # The current profile's name, so that a list of candidates needs no revisions.
    name = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    # The keys of the lines on resumes that were accepted or sent under format 1. Written once, by the migration.
    accepted_lines = models.TextField(blank=True, default="")

    def __str__(self) -> str:
        return self.name


class Revision(Versioned):
    """One version of a candidate's inputs. A database trigger refuses updates."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    parent = models.OneToOneField("self", models.RESTRICT, null=True, related_name="child")
    hash = models.CharField(max_length=64, unique=True)
    format = models.PositiveSmallIntegerField()
    # Text, because PostgreSQL's jsonb reorders keys and the hash covers these very bytes.
    inputs_json = models.TextField()
    edits_json = models.TextField()
    author = models.CharField(max_length=150)
    reason = models.TextField()
    feedback_ids = models.JSONField(default=list)
    reverts = models.ForeignKey("self", models.RESTRICT, null=True, related_name="reverted_by")
    imported = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["candidate", "number"], name="one_revision_per_number"),
            models.CheckConstraint(
                condition=models.Q(number=1, parent__isnull=True) | models.Q(number__gt=1, parent__isnull=False),
                name="only_revision_1_has_no_parent",
            ),
        ]

    @property
    def inputs(self) -> Inputs:
        return cached_inputs(self.hash, self._read_inputs)

    def _read_inputs(self) -> Inputs:
        inputs = Inputs.model_validate_json(self.inputs_json)
        if self.format == 1:
            # That format didn't record who had seen a line.
            return all_unconfirmed(inputs, but=self.candidate.accepted_lines.split())
        return inputs

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        return EDITS.validate_json(self.edits_json)

    @property
    def changes(self) -> tuple[Change, ...]:
        return describe(self.edits, self.parent.inputs) if self.parent else ()

    @property
    def undone_by(self) -> int | None:
        """The number of the revert that keeps its edits out of force, if one does."""
        return undone_revisions(self.candidate_id).get(self.number)


def undone_revisions(candidate_id: uuid.UUID) -> dict[int, int]:
    """Maps the number of each revision that is undone now to that of the revert which undid it.

    A revert can be reverted too, so an edit and its reverts form two sides: those that put the edit in force, and those
    that take it back. The latest revert decides which side stands, and undoes every revision on the other.
    """
    reverts = Revision.objects.filter(reverts__candidate=candidate_id).values_list("number", "reverts__number")
    sides: dict[int, tuple[int, bool]] = {}
    latest: dict[int, int] = {}
    for number, reverted in sorted(reverts):
        edit, is_for = sides.setdefault(reverted, (reverted, True))
        sides[number], latest[edit] = (edit, not is_for), number
    return {number: latest[edit] for number, (edit, _) in sides.items() if sides[number] != sides[latest[edit]]}


class KnownFolder(Versioned):
    """What a folder held when it was last exported or imported: the base of its next three-way merge."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="folders")
    # Empty for the folder that a person wrote, as opposed to an export.
    exported_from = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    inputs_json = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["candidate"], condition=models.Q(exported_from__isnull=True), name="one_handwritten_folder"
            )
        ]
