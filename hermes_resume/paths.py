"""Where the product's own files and the user's data are."""

import os
from pathlib import Path

import platformdirs

PACKAGE_DIR = Path(__file__).resolve().parent

# A checkout keeps templates beside the package; a wheel carries them inside it.
_PACKAGED_TEMPLATES = PACKAGE_DIR / "templates"
TEMPLATES_DIR = _PACKAGED_TEMPLATES if _PACKAGED_TEMPLATES.is_dir() else PACKAGE_DIR.parent / "templates"


def data_dir() -> Path:
    chosen = os.environ.get("HERMES_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("hermes-resume", False)
