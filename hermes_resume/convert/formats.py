"""Which reader a file goes to."""

from dataclasses import replace
from pathlib import PurePath

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.doubts import with_doubts_aside
from hermes_resume.convert.drafting import draft
from hermes_resume.convert.lines import SourceLine, tidied
from hermes_resume.convert.markdown import read_markdown
from hermes_resume.convert.pdf import read_pdf
from hermes_resume.convert.structured.json_resume import read_json_resume
from hermes_resume.convert.structured.rendercv import read_rendercv
from hermes_resume.convert.templates import without_filler
from hermes_resume.convert.word import read_word
from pool.errors import UserError
from pool.file_text import file_text
from pool.folder.reading import decoded
from pool.schema.evidence import Doubt

MAX_BYTES = 10_000_000
# Word wraps a document with a password in the container of its older format.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def convert_resume(content: bytes, file_name: str) -> Converted:
    if len(content) > MAX_BYTES:
        raise UserError(f"{file_name} is larger than {MAX_BYTES // 1_000_000} MB. Save it without its pictures.")
    suffix = PurePath(file_name).suffix.lower()
    unread_pages: list[int] = []
    if suffix == ".json":
        converted = read_json_resume(decoded(content, file_name))
    elif suffix in {".yaml", ".yml"}:
        converted = read_rendercv(decoded(content, file_name))
    else:
        found, unread_pages = _lines(content, file_name, suffix)
        if not (lines := tidied(found)):
            raise UserError(f"{file_name} has no text. If it holds a scan or a picture, use the original document.")
        converted = draft(lines)
    converted = with_doubts_aside(without_filler(converted))
    doubts = (*map(_unread_page, unread_pages), *converted.inputs.doubts)
    return replace(converted, inputs=converted.inputs.model_copy(update={"doubts": doubts}))


def _unread_page(number: int) -> Doubt:
    question = f"No text was found on page {number}, which may be a scan or a picture. Add what it says, if anything."
    return Doubt(id=f"unread-page-{number}", question=question)


def _lines(content: bytes, file_name: str, suffix: str) -> tuple[list[SourceLine], list[int]]:
    if content.startswith(_OLD_OFFICE):
        raise UserError(f"{file_name} is locked with a password, or in Word's old format. Save it as an unlocked DOCX.")
    if suffix == ".pdf" or content.startswith(b"%PDF-"):
        return read_pdf(content)
    if suffix == ".docx":
        return read_word(content), []
    if suffix in {".md", ".markdown", ".txt", ""}:
        return read_markdown(file_text(content, file_name)), []
    raise UserError(f"{file_name} can't be read. Save it as PDF, DOCX, Markdown, text, JSON Resume or RenderCV YAML.")
