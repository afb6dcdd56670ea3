"""What the upload page needs of a resume: its draft and pictures of its pages. This runs in a child, without Django."""

from base64 import b64encode
from contextlib import closing
from io import BytesIO

import pypdfium2

from hermes_resume.convert import Converted, convert_resume
from hermes_resume.engine.pdfium_lock import PDFIUM_LOCK
from pool.errors import UserError

# Each is a few fields of one form, which may have 3,000.
MAX_LINES = 600
MAX_ROLES = 100
# In pixels, so that a page the size of a poster costs no more than any other.
_LONGER_SIDE = 1500


def draft_or_refusal(content: bytes, file_name: str) -> Converted | str:
    """A refusal comes back as its message, since an exception in a child process arrives as a crash report."""
    try:
        converted = convert_resume(content, file_name)
    except UserError as error:
        return str(error)
    roles = [role for entry in converted.inputs.entries for role in entry.roles]
    if len(roles) > MAX_ROLES or sum(len(role.facts) + len(role.notes) for role in roles) > MAX_LINES:
        return f"This page checks up to {MAX_ROLES} entries, with {MAX_LINES} lines in all. Upload it in parts."
    return converted


def page_pictures(content: bytes) -> list[str]:
    """PNGs in base 64. Any other kind of file has none, and is shown as its text."""
    try:
        with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(content)) as document:
            return [_picture(page) for page in document]
    except pypdfium2.PdfiumError:
        return []


def _picture(page: pypdfium2.PdfPage) -> str:
    png = BytesIO()
    with closing(page.render(scale=_LONGER_SIDE / max(page.get_size()))) as bitmap:
        bitmap.to_pil().save(png, "PNG")
    return b64encode(png.getvalue()).decode()
