"""Folder to database and back. Each folder merges against what it held the last time it was seen."""

from pathlib import Path
from uuid import UUID

from django.db import transaction

from pool.changes import Change, describe
from pool.edits import edits_between
from pool.errors import ConflictError
from pool.merging.recognition import with_known_ids
from pool.merging.three_way import AppHistory, merge
from pool.models import Candidate, KnownFolder, Revision
from pool.revisions import apply_edits, create_candidate, current_revision, explain_stale, locked_revision
from pool.schema.inputs import Inputs

EXPORT_ID_FILE = ".export-id"


@transaction.atomic
def import_inputs(slug: str, inputs: Inputs, *, author: str, export_id: UUID | None = None) -> Revision | None:
    """The new revision, or None if the folder brings nothing new."""
    candidate = Candidate.objects.filter(slug=slug).first()
    if candidate is None:
        return current_revision(create_candidate(slug, inputs, author=author))

    current = locked_revision(candidate).inputs
    known = _known_folder(candidate, export_id)
    base = Inputs.model_validate_json(known.inputs_json)
    folder = with_known_ids(inputs, base, current)
    edits, conflicts = merge(base, folder, current, _app_history(known))
    if conflicts:
        reasons = dict.fromkeys(f"- {explain_stale(conflict, candidate)}" for conflict in conflicts)
        opening = "Nothing was imported, because the folder changes things that have also changed in the database:"
        advice = "Make the folder agree, or export to a new folder and make your changes there."
        raise ConflictError("\n".join([opening, *reasons, advice]))

    known.inputs_json = folder.model_dump_json()
    known.save()
    return apply_edits(candidate, edits, author=author, reason="Imported a folder", imported=True) if edits else None


def missing_from_folder(candidate: Candidate, export_id: UUID | None) -> tuple[Change, ...]:
    """What the database holds, and the folder didn't when it was last imported."""
    folder = Inputs.model_validate_json(_known_folder(candidate, export_id).inputs_json)
    return describe(edits_between(folder, current_revision(candidate).inputs), folder)


def mark_export(revision: Revision, folder: Path) -> None:
    known = revision.candidate.folders.create(exported_from=revision, inputs_json=revision.inputs_json)
    (folder / EXPORT_ID_FILE).write_text(f"{known.id}\n", encoding="utf-8")


def export_id_of(folder: Path) -> UUID | None:
    """Without a usable mark, a folder counts as written by hand, which is the more cautious merge."""
    try:
        return UUID((folder / EXPORT_ID_FILE).read_text(encoding="utf-8-sig").strip())
    except (OSError, ValueError):
        return None


def _known_folder(candidate: Candidate, export_id: UUID | None) -> KnownFolder:
    return (
        (candidate.folders.filter(id=export_id).first() if export_id else None)
        or candidate.folders.filter(exported_from=None).first()
        or KnownFolder(candidate=candidate, inputs_json=candidate.revisions.get(number=1).inputs_json)
    )


def _app_history(known: KnownFolder) -> AppHistory:
    made_at = known.exported_from.number if known.exported_from else 1
    later = known.candidate.revisions.filter(number__gt=made_at, imported=False).defer("inputs_json")
    return AppHistory(edit for revision in later for edit in revision.edits)
