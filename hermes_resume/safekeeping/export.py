"""All that is held about one candidate, as a zip that can be read without the product."""

import json
from importlib.metadata import version
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.models import User
from django.db.models import BinaryField, Model, QuerySet
from django.utils import timezone

from hermes_resume.engine.export.names import OUT_OF_DATE
from hermes_resume.engine.export.stamp import stamped_out_of_date
from hermes_resume.runs.complete import current_complete
from hermes_resume.runs.models import CompleteResume, CoverLetter, ResumePdf
from hermes_resume.runs.out_of_date import out_of_date_runs, why_letter_is_out_of_date
from hermes_resume.safekeeping.files import json_line
from hermes_resume.safekeeping.ownership import rows_of
from hermes_resume.safekeeping.snapshot import ROWS_AT_ONCE, snapshot
from pool.folder.writing import candidate_files
from pool.models import Candidate
from pool.revisions import current_revision

FORMAT = 1
_SECRET_COLUMNS = {"digest", "password"}


def export_candidate(candidate: Candidate, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive, snapshot():
        for name, text in dict(candidate_files(current_revision(candidate).inputs)).items():
            archive.writestr(f"candidate/{name}", text)
        counts = {}
        for model, rows in rows_of(candidate).items():
            counts[model._meta.db_table] = _write_records(archive, rows.order_by("pk"))
            _write_files(archive, rows)
        about = {
            "format": FORMAT,
            "app_version": version("hermes-resume"),
            "exported_at": timezone.now().isoformat(),
            "candidate": candidate.slug,
            "records": counts,
        }
        archive.writestr("export.json", json.dumps(about, indent=2))


def _write_records(archive: ZipFile, rows: QuerySet[Model]) -> int:
    columns = [
        f"{field.name}__username" if field.related_model is User else field.attname
        for field in rows.model._meta.fields
        if field.name not in _SECRET_COLUMNS and not isinstance(field, BinaryField)
    ]
    count = 0
    with archive.open(f"records/{rows.model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
        for row in rows.values(*columns).iterator(ROWS_AT_ONCE):
            member.write(json_line(dict(_readable(*column) for column in row.items())))
            count += 1
    return count


def _readable(column: str, value: Any) -> tuple[str, Any]:
    if column.endswith("_json"):
        return column.removesuffix("_json"), json.loads(value) if value else None
    return column.removesuffix("__username"), value


def _write_files(archive: ZipFile, rows: QuerySet[Model]) -> None:
    out_of_date = _out_of_date(rows)
    for field in rows.model._meta.fields:
        if isinstance(field, BinaryField):
            for key, stored in rows.values_list("pk", field.name).iterator(ROWS_AT_ONCE):
                if content := bytes(stored or b""):
                    suffix = "pdf" if content.startswith(b"%PDF") else "bin"
                    name = f"{key}-{field.name}.{suffix}"
                    if key in out_of_date:
                        name, content = f"{OUT_OF_DATE}-{name}", stamped_out_of_date(content)
                    archive.writestr(f"files/{rows.model._meta.db_table}/{name}", content)


def _out_of_date(rows: QuerySet[Any]) -> set[UUID]:
    """Someone may well send a PDF from here, so those that mustn't be sent say so."""
    if rows.model is ResumePdf:
        return out_of_date_runs(rows.values_list("pk", flat=True))
    if rows.model is CoverLetter:
        return {letter.pk for letter in rows.defer("pdf").iterator(ROWS_AT_ONCE) if why_letter_is_out_of_date(letter)}
    if rows.model is CompleteResume:
        return {made.pk for made in rows.defer("pdf") if not current_complete(made.candidate).exists()}
    return set()
