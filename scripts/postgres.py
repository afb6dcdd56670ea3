import shutil
from pathlib import Path


def find_postgres() -> Path | None:
    """The folder of PostgreSQL's server programs, which Debian keeps off PATH."""
    if on_path := shutil.which("initdb"):
        return Path(on_path).resolve().parent
    return max((found.parent for found in Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)
