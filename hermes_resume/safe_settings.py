"""Values for the settings, read from the environment. A bad one stops the start, and the message names it."""

import errno
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.core.management.utils import get_random_secret_key
from filelock import FileLock

from pool.errors import UserError

# What Django's deployment check asks of a secret.
_SECRET_LENGTH = 50
_SECRET_VARIETY = 5
_PUBLIC_URL = re.compile(r"https://([a-z0-9](?:[a-z0-9.-]*[a-z0-9])?|\[[0-9a-f:]+\])(?::([1-9][0-9]{0,4}))?/?")
_SWITCH = {"": False, "0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}
# A transaction that starts as a reader can't wait for the write lock, and fails at once with "database is locked".
_SQLITE_OPTIONS = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
# Without these, a database that has vanished from the network is waited for until TCP gives up.
_POSTGRES_OPTIONS = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 30_000}


def make_private(folder: Path) -> None:
    """Create the data folder or close it to others, along with its databases and all that this process writes."""
    os.umask(0o077)
    advice = "Set HERMES_DATA_DIR to a folder that only Hermes Resume uses."
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Closing a folder such as /tmp would break every other program on the machine.
        if folder.stat().st_mode & stat.S_ISVTX:
            raise UserError(f"{folder} is shared with other users. {advice}")
        for path in (folder, folder / "secret-key", *folder.glob("*.sqlite3*")):
            _close_to_others(path)
    except OSError as error:
        raise UserError(f"{folder} can't be made a private folder: {error.strerror}. {advice}") from None


def _close_to_others(path: Path) -> None:
    try:
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)
    except OSError as error:
        # SQLite's side files come and go. A read-only disk takes no new data, and can still be backed up.
        if error.errno not in (errno.ENOENT, errno.EROFS):
            raise


def secret_key(folder: Path) -> str:
    given = os.environ.get("HERMES_SECRET_KEY")
    if not given:
        return _stored_secret(folder / "secret-key")
    if len(given) < _SECRET_LENGTH or len(set(given)) < _SECRET_VARIETY:
        raise UserError(
            f"HERMES_SECRET_KEY must be at least {_SECRET_LENGTH} random characters. "
            "Make one with `openssl rand -hex 32`, or unset it to have one generated."
        )
    return given


def _stored_secret(path: Path) -> str:
    with suppress(OSError), FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.write_text(get_random_secret_key(), encoding="utf-8")
    try:
        stored = path.read_text(encoding="utf-8") if path.exists() else ""
    except OSError as error:
        raise UserError(f"{path} can't be read: {error.strerror}. Run as its owner.") from None
    # A folder too full or too closed to take a key can still be backed up.
    return stored or get_random_secret_key()


def database(folder: Path) -> dict[str, Any]:
    if url := _given("HERMES_DATABASE_URL"):
        chosen = _postgres(url)
        chosen["OPTIONS"] = _POSTGRES_OPTIONS | chosen.get("OPTIONS", {})
    else:
        path = str(folder / "hermes.sqlite3")
        chosen = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": _SQLITE_OPTIONS}
    return chosen | {"CONN_MAX_AGE": 300, "CONN_HEALTH_CHECKS": True}


def _postgres(url: str) -> dict[str, Any]:
    with suppress(ValueError):
        if url.startswith(("postgresql://", "postgres://")):
            parts: dict[str, Any] = environ.Env.db_url_config(url)
            # A slash in the password puts the rest of it in the name.
            if parts["NAME"] and "@" not in parts["NAME"]:
                return parts
    # It isn't quoted, since it holds a password.
    raise UserError(
        "HERMES_DATABASE_URL must look like postgresql://user:password@host/name, with any / or ? in the password "
        "written as %2F or %3F. Unset it to use SQLite in the data folder."
    )


def public_url() -> str:
    """As a browser writes an origin: in lower case, with no slash and no default port. Empty if there is no proxy."""
    if not (given := _given("HERMES_PUBLIC_URL").lower()):
        return ""
    found = _PUBLIC_URL.fullmatch(given)
    if not found or int(found[2] or 0) > 65535:
        raise UserError(
            "HERMES_PUBLIC_URL must be https:// and a host, with no path, such as https://resumes.example.com. "
            "Unset it to use the app on this machine alone."
        )
    return given.removesuffix("/").removesuffix(":443")


def debug() -> bool:
    is_on = _SWITCH.get(_given("HERMES_DEBUG").lower())
    if is_on is None:
        raise UserError("HERMES_DEBUG must be true or false.")
    if is_on and public_url():
        raise UserError("HERMES_DEBUG shows private data to any visitor. Unset it, or unset HERMES_PUBLIC_URL.")
    return is_on


def time_zone() -> str:
    name = _given("HERMES_TIME_ZONE") or "UTC"
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise UserError(f"HERMES_TIME_ZONE must name a time zone, such as Europe/Lisbon, not {name!r}.") from None
    return name


def _given(name: str) -> str:
    return os.environ.get(name, "").strip()
