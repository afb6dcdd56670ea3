"""Recognises `tailor`'s files by their content, in a folder with no record of them. A file in doubt is the user's."""

from collections.abc import Mapping
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from pydantic import ValidationError
from pypdfium2 import PdfDocument, PdfiumError

from hermes_resume.engine.export.formats import export_resume
from hermes_resume.engine.values.report import Report
from pool.schema.profile import Profile


def own_files(files: Mapping[str, bytes], profile: Profile) -> list[str]:
    """Of one posting's files, by their endings: its report, and those that print the report's resume unedited."""
    try:
        report = Report.model_validate_json(files[".json"])
    except ValidationError:
        return []
    return [
        ending for ending, content in files.items() if ending == ".json" or _prints(report, profile, ending, content)
    ]


def _prints(report: Report, profile: Profile, ending: str, content: bytes) -> bool:
    extension = ending.rpartition(".")[2]
    if report.resume is None or ending.startswith(".letter"):
        return False
    try:
        if extension == "pdf":
            return _is_pdf_of(content, [report.resume.header.name, *(line.text for line in report.lines)])
        again = export_resume(report, profile, extension)
        return _parts(content) == _parts(again) if extension == "docx" else content == again
    except (BadZipFile, PdfiumError):
        return False


def _is_pdf_of(content: bytes, texts: list[str]) -> bool:
    with PdfDocument(content) as pdf:
        producer, title = map(pdf.get_metadata_value, ("Producer", "Title"))
        printed = _letters("".join(page.get_textpage().get_text_range() for page in pdf))
    # An editor either saves the file under its own name as the producer, or appends its changes after the end.
    is_untouched = producer.startswith("WeasyPrint") and content.count(b"%%EOF") == 1
    return is_untouched and title.endswith("Resume") and all(_letters(text) in printed for text in texts)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _parts(document: bytes) -> dict[str, int]:
    """Without the times in the zip, which differ at each writing."""
    with ZipFile(BytesIO(document)) as archive:
        return {part.filename: part.CRC for part in archive.infolist()}
