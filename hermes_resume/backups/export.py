"""All that is held about one candidate, as a zip that can be read without the product."""

import json
import operator
from functools import cache, reduce
from importlib.metadata import version
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import BinaryField, ForeignKey, Model, Q, QuerySet
from django.utils import timezone

from hermes_resume.backups.files import json_line
from hermes_resume.backups.snapshot import ROWS_AT_ONCE, snapshot
from hermes_resume.engine.export.names import file_name
from hermes_resume.engine.export.stamp import stamped_out_of_date
from hermes_resume.engine.letter.layout import WHAT as LETTER
from hermes_resume.runs.complete import current_complete
from hermes_resume.runs.models import CompleteResume, CoverLetter, ResumePdf, Run
from hermes_resume.runs.out_of_date import out_of_date_runs, why_letter_is_out_of_date
from pool.folder.writing import candidate_files
from pool.models import Candidate
from pool.revisions import current_revision


# Which rows are a candidate's. It follows the models' relations, so a new table is covered as soon as it has one.
def rows_of(candidate: Candidate) -> dict[type[Model], QuerySet[Model]]:
    return {
        model: model._base_manager.filter(reduce(operator.or_, (Q((path, candidate.pk)) for path in paths)))
        for model, paths in _owned_models().items()
    }


@cache
def _owned_models() -> dict[type[Model], list[str]]:
    return {model: paths for model in apps.get_models(include_auto_created=True) if (paths := _paths(model, ()))}


def _paths(model: type[Model], passed: tuple[type[Model], ...]) -> list[str]:
    """The lookups that lead from a row to its candidate: the shortest required one, or else every optional one."""
    if model is Candidate:
        return ["pk"]
    passed = (*passed, model)
    required, optional = [], []
    for field in model._meta.fields:
        if isinstance(field, ForeignKey) and field.related_model not in passed:
            paths = [f"{field.name}__{rest}" for rest in _paths(field.target_field.model, passed)]
            if field.null:
                optional += paths
            elif paths:
                required.append(paths)
    return min(required, key=lambda paths: "".join(paths).count("__"), default=optional)


FORMAT = 1
_SECRET_COLUMNS = {"digest", "password"}
_DOCUMENTS: dict[type[Model], str] = {ResumePdf: "Resume", CoverLetter: LETTER, CompleteResume: "Resume"}


def export_candidate(candidate: Candidate, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive, snapshot():
        for name, text in dict(candidate_files(current_revision(candidate).inputs)).items():
            archive.writestr(f"candidate/{name}", text)
        counts = {}
        for model, rows in rows_of(candidate).items():
            counts[model._meta.db_table] = _write_records(archive, rows.order_by("pk"))
            _write_files(archive, rows, candidate.name)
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


def _write_files(archive: ZipFile, rows: QuerySet[Model], person: str) -> None:
    out_of_date, jobs = _out_of_date(rows), _jobs(rows)
    what = _DOCUMENTS.get(rows.model)
    for field in rows.model._meta.fields:
        if isinstance(field, BinaryField):
            for key, stored in rows.values_list("pk", field.name).iterator(ROWS_AT_ONCE):
                if content := bytes(stored or b""):
                    suffix = "pdf" if content.startswith(b"%PDF") else "bin"
                    job, held = jobs.get(key, ("", False))
                    # The id keeps names apart, and ties each file to its record.
                    end = f"{key}.{suffix}"
                    name = file_name(person, what or field.name, job, end, draft=held, out_of_date=key in out_of_date)
                    if key in out_of_date:
                        content = stamped_out_of_date(content)
                    archive.writestr(f"files/{rows.model._meta.db_table}/{name}", content)


def _jobs(rows: QuerySet[Any]) -> dict[UUID, tuple[str, bool]]:
    """The employer and title that each document was made for, and whether it is held."""
    if rows.model not in (ResumePdf, CoverLetter):
        return {}
    if rows.model is CoverLetter:
        held = {letter.pk for letter in rows.defer("pdf").iterator(ROWS_AT_ONCE) if letter.value.status == "held"}
    else:
        held = set(rows.filter(run__status=Run.Status.HELD).values_list("pk", flat=True))
    labels = rows.values_list("pk", "run__posting__company_name", "run__posting__title")
    return {key: (f"{company} {title}", key in held) for key, company, title in labels}


def _out_of_date(rows: QuerySet[Any]) -> set[UUID]:
    """Someone may well send a PDF from here, so those that mustn't be sent say so."""
    if rows.model is ResumePdf:
        return out_of_date_runs(rows.values_list("pk", flat=True))
    if rows.model is CoverLetter:
        return {letter.pk for letter in rows.defer("pdf").iterator(ROWS_AT_ONCE) if why_letter_is_out_of_date(letter)}
    if rows.model is CompleteResume:
        return {made.pk for made in rows.defer("pdf") if not current_complete(made.candidate).exists()}
    return set()
