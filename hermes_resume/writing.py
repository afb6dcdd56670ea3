"""Files that appear whole or not at all, and what to say when a disk takes no writes."""

import errno
import os
import secrets
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

MAKE_ROOM = "Make room or allow writing, or move the data folder and set HERMES_DATA_DIR. Then try again."

_FULL, _READ_ONLY = "The disk is full", "The disk is read-only"
_SYSTEM_CAUSES = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EFBIG: _FULL, errno.EROFS: _READ_ONLY}
_SQLITE_CAUSES = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "The disk is full or failing",
    sqlite3.SQLITE_READONLY: "The database is read-only",
    sqlite3.SQLITE_CANTOPEN: "The database's folder is read-only or closed to this user",
}


def why_unwritable(error: BaseException | None) -> str:
    """Empty if the error has another cause. Django and the queue each wrap SQLite's errors in their own."""
    if isinstance(error, sqlite3.Error):
        # The low byte of an extended result code is its primary code.
        return _SQLITE_CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "")
    if isinstance(error, OSError):
        return _SYSTEM_CAUSES.get(error.errno or 0, "")
    return why_unwritable(error.__cause__) if error else ""


@contextmanager
def new_file(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    """It has no name until the block ends, so that even a kill leaves nothing. It never replaces another file."""
    with _unnamed(path.parent, mode) as file:
        yield file
        file.flush()
        try:
            # Python follows the link in /proc only if it is given a descriptor, which an absolute path then ignores.
            os.link(f"/proc/self/fd/{file.fileno()}", path, src_dir_fd=file.fileno())
        except (OSError, NotImplementedError):
            _copy(file, path, mode)


def _unnamed(folder: Path, mode: int) -> IO[bytes]:
    # Only Linux can give such a file a name later, and not on every file system.
    with suppress(AttributeError, OSError):
        return os.fdopen(os.open(folder, os.O_TMPFILE | os.O_RDWR, mode), "w+b")
    return tempfile.TemporaryFile(dir=folder)


def _copy(file: IO[bytes], path: Path, mode: int) -> None:
    """A kill during the copy leaves a file that is in plain sight, and whose name says what it is."""
    partial = path.with_name(f"{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as copy:
            file.seek(0)
            shutil.copyfileobj(file, copy)
            copy.flush()
            os.fsync(copy.fileno())
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)
