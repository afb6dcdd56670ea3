"""`python -m scripts.system_packages demo|test` installs what is missing through apt, or says how to."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scripts.chromium import find_chromium
from scripts.postgres import find_postgres


@dataclass(frozen=True)
class Need:
    name: str
    is_met: Callable[[], object]
    apt_packages: tuple[str, ...]
    macos: str
    windows: str
    optional: bool = False

    def advice(self) -> str:
        return (
            f"Missing: {self.name}. To install it:\n"
            f"  Debian:   sudo apt-get install {' '.join(self.apt_packages)}\n"
            f"  macOS:    {self.macos}\n"
            f"  Windows:  {self.windows}"
        )


def _weasyprint_finds(library: str) -> bool:
    # In a new process each time, since a library that was missing at import stays missing.
    probe = f"from weasyprint.text import ffi; raise SystemExit(ffi.{library} is None)"
    return subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode == 0


_MSYS2 = r'winget install MSYS2.MSYS2, then C:\msys64\usr\bin\bash -lc "pacman -S mingw-w64-ucrt-x86_64-pango"'

PANGO = Need(
    "Pango, which lays out the text of a PDF",
    lambda: _weasyprint_finds("pango"),
    ("libpango-1.0-0", "libpangoft2-1.0-0"),
    macos="brew install pango",
    windows=_MSYS2,
)
FONT_SUBSETTER = Need(
    "HarfBuzz's font subsetter, without which PDFs are several times slower to make",
    lambda: _weasyprint_finds("harfbuzz_subset"),
    ("libharfbuzz-subset0",),
    macos="brew install harfbuzz",
    windows=_MSYS2,
    optional=True,
)
CHROMIUM = Need(
    "Chromium or Chrome for the browser tests, on PATH or where HERMES_CHROMIUM says",
    find_chromium,
    ("chromium",),
    macos="brew install --cask google-chrome",
    windows="winget install Google.Chrome",
)
POSTGRES = Need(
    "PostgreSQL's server programs for the database tests, with initdb on PATH",
    find_postgres,
    ("postgresql",),
    macos="brew install postgresql@17, then brew link postgresql@17",
    windows="winget install PostgreSQL.PostgreSQL.17, then add its bin folder to PATH",
)
API_CLIENTS = Need(
    "curl and jq, with which a test follows the API's manual",
    lambda: shutil.which("curl") and shutil.which("jq"),
    ("curl", "jq"),
    macos="brew install curl jq",
    windows="winget install jqlang.jq",
)

NEEDS = {"demo": (PANGO, FONT_SUBSETTER), "test": (PANGO, FONT_SUBSETTER, CHROMIUM, POSTGRES, API_CLIENTS)}


def provide(needs: Sequence[Need]) -> bool:
    """Return whether the work can go on."""
    missing = [need for need in needs if not need.is_met()]
    if missing and shutil.which("apt-get"):
        _install(missing)
        missing = [need for need in missing if not need.is_met()]
    for need in missing:
        print(need.advice(), file=sys.stderr)
    return all(need.optional for need in missing)


def _install(needs: Sequence[Need]) -> None:
    print("Installing with apt:", *(package for need in needs for package in need.apt_packages), file=sys.stderr)
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        # With nobody to type a password, sudo must fail instead of waiting.
        sudo = ["sudo"] if sys.stdin.isatty() else ["sudo", "--non-interactive"]
        if not shutil.which("sudo") or subprocess.call([*sudo, "true"]) != 0:
            return
        apt = sudo + apt
    subprocess.call([*apt, "update"])
    # One at a time, because apt installs nothing when a release lacks one of the packages asked for.
    for need in needs:
        subprocess.call([*apt, "install", "--yes", "--no-install-recommends", *need.apt_packages])


if __name__ == "__main__":
    sys.exit(0 if provide(NEEDS[sys.argv[1]]) else 1)
