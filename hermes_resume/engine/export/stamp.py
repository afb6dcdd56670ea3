"""A notice across the top of a finished PDF. It lays nothing out, so it is safe in a web server's thread."""

import ctypes
from contextlib import closing
from io import BytesIO

import pypdfium2
from pypdfium2 import raw

from hermes_resume.engine.pdfium_lock import PDFIUM_LOCK
from hermes_resume.engine.render.themes import OUT_OF_DATE_NOTICE

# In points. The band is in the margin, where a draft has its own, which it covers.
_FROM_THE_TOP, _HEIGHT, _TYPE_SIZE, _BASELINE = 13, 19, 11, 5.5
_RED, _WHITE = (0x9F, 0x2A, 0x23, 255), (255, 255, 255, 255)


def stamped_out_of_date(pdf: bytes) -> bytes:
    saved = BytesIO()
    with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(pdf)) as document:
        for page in document:
            _stamp(document, page, OUT_OF_DATE_NOTICE)
        document.save(saved)
    return saved.getvalue()


def _stamp(document: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, notice: str) -> None:
    width, height = page.get_size()
    bottom = height - _FROM_THE_TOP - _HEIGHT
    band = pypdfium2.PdfObject(raw.FPDFPageObj_CreateNewRect(0, bottom, width, _HEIGHT), pdf=document)
    raw.FPDFPageObj_SetFillColor(band, *_RED)
    raw.FPDFPath_SetDrawMode(band, raw.FPDF_FILLMODE_WINDING, False)
    page.insert_obj(band)

    words = pypdfium2.PdfObject(raw.FPDFPageObj_NewTextObj(document, b"Helvetica-Bold", _TYPE_SIZE), pdf=document)
    encoded = ctypes.create_string_buffer(f"{notice}\0".encode("utf-16-le"))
    raw.FPDFText_SetText(words, ctypes.cast(encoded, raw.FPDF_WIDESTRING))
    raw.FPDFPageObj_SetFillColor(words, *_WHITE)
    page.insert_obj(words)
    left, _, right, _ = words.get_bounds()
    words.transform(pypdfium2.PdfMatrix().translate((width - left - right) / 2, bottom + _BASELINE))
    page.gen_content()
