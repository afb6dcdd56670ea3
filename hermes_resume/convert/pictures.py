"""Pictures of an uploaded PDF's pages, drawn in a child process, which has no Django."""

from base64 import b64encode
from contextlib import closing
from io import BytesIO

import pypdfium2

from hermes_resume.engine.pdfium_lock import PDFIUM_LOCK

# In pixels, so that a page the size of a poster costs no more than any other.
_LONGER_SIDE = 1500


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
