"""Turning markup into a PDF, here or in a child process. This imports little, so that the child can start first."""

import contextlib
import gc
import importlib
import io
import multiprocessing
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from hermes_resume.child_process import follow_the_parent
from pool.errors import UserError

# WeasyPrint needs Pango from the system, and raises `OSError` on import without it.
_FIXES = {
    "darwin": "Run `brew install pango`. If it is installed, set DYLD_FALLBACK_LIBRARY_PATH to `$(brew --prefix)/lib`.",
    "win32": (
        "Install MSYS2, run `pacman -S mingw-w64-ucrt-x86_64-pango` in its shell, "
        r"and set WEASYPRINT_DLL_DIRECTORIES to C:\msys64\ucrt64\bin."
    ),
}
_LINUX_FIX = (
    "Run `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0` on Debian or Ubuntu, "
    "or install your distribution's `pango` package."
)

_child: ProcessPoolExecutor | None = None


class PageSource(NamedTuple):
    # An HTML document with an empty body, and the well-formed markup to put in it.
    document: str
    body: str
    stylesheets: tuple[str, ...]


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    # The characters that no font could draw.
    missing_glyphs: str


@contextlib.contextmanager
def printing_in_a_child() -> Iterator[None]:
    """For a command. WeasyPrint takes as long to load as the engine does, so the two load side by side."""
    global _child
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), follow_the_parent) as _child:
        _child.submit(_warm_up)
        try:
            yield
        finally:
            _child = None


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """A layout's boxes all live until its PDF is written, so looking for garbage among them is wasted."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def print_pages(source: PageSource) -> Printed:
    if _child:
        return _child.submit(print_pages, source).result()
    if problem := renderer_problem():
        raise UserError(problem)
    from hermes_resume.engine.render.pdf import write_pdf

    return Printed(*write_pdf(*source))


def renderer_problem() -> str | None:
    if _child:
        return _child.submit(renderer_problem).result()
    if "weasyprint" in sys.modules:
        return None
    try:
        # WeasyPrint prints advice of its own to standard output, where only results belong.
        with contextlib.redirect_stdout(io.StringIO()):
            importlib.import_module("weasyprint")
    except OSError:
        return f"PDFs can't be made, because the Pango library is missing. {_FIXES.get(sys.platform, _LINUX_FIX)}"
    return None


@_collector_paused()
def _warm_up() -> None:
    if not renderer_problem():
        print_pages(PageSource("<body>", "<p>A first page loads the fonts and the PDF writer.</p>", ()))
    # What has been loaded lives until the end, so the collector need never search it.
    gc.freeze()
