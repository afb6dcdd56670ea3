"""What backups and exports have in common: a private file, and a row as a line of JSON."""

import base64
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import IO
from uuid import UUID

from django.utils.duration import duration_iso_string

from hermes_resume.writing import new_file
from pool.errors import UserError


@contextmanager
def new_private_file(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read it, and it gets its name only once all of it is on the disk."""
    try:
        if os.path.lexists(path):
            raise UserError(f"{path} already exists. Name a new file.")
        with new_file(path, 0o600) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise UserError(f"{path} can't be written: {error.strerror}.") from error


def json_line(row: object) -> bytes:
    return json.dumps(row, default=_as_text, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _as_text(value: object) -> str:
    """As a field's `to_python` reads it back. Django's own encoder drops microseconds, which revision hashes cover."""
    match value:
        case date():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case UUID():
            return str(value)
    raise TypeError(f"There is no text form for {type(value).__name__}.")
