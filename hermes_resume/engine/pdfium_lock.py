from threading import Lock

# PDFium may not be called from two threads at once, even on different documents.
PDFIUM_LOCK = Lock()
