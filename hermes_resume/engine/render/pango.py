"""WeasyPrint needs Pango from the system, and raises `OSError` on import without it."""

import contextlib
import importlib
import io
import sys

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


def renderer_problem() -> str | None:
    if "weasyprint" in sys.modules:
        return None
    try:
        # WeasyPrint prints advice of its own to standard output, where only results belong.
        with contextlib.redirect_stdout(io.StringIO()):
            importlib.import_module("weasyprint")
    except OSError:
        return f"PDFs can't be made, because the Pango library is missing. {_FIXES.get(sys.platform, _LINUX_FIX)}"
    return None
