"""Log lines that can be shipped anywhere: they say what happened, where and to which run, and quote nobody's data."""

import json
import logging
import os
import re
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from uuid import UUID

from pool.errors import UserError

_OUR_PACKAGES = ("hermes_resume", "feedback", "pool")
# What comes before a library starts to quote a value, a path or an exception.
_OPENING_WORDS = re.compile(r"""[^:/'"(\[{\n]*""")
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#+ 0-9.]*[a-zA-Z]")

# The run or task that this thread is working on.
run_id: ContextVar[str] = ContextVar("run_id", default="")


def handler() -> logging.Handler:
    """Writes to standard error, in the format that HERMES_LOG_FORMAT names."""
    chosen = os.environ.get("HERMES_LOG_FORMAT", "").strip().lower() or "text"
    if chosen not in ("text", "json"):
        raise UserError(f"HERMES_LOG_FORMAT is {chosen!r}. Set it to text or json.")
    stream = logging.StreamHandler()
    stream.setFormatter(JsonLines() if chosen == "json" else TextLines())
    return stream


def level() -> str:
    chosen = os.environ.get("HERMES_LOG_LEVEL", "").strip().lower() or "warning"
    if chosen not in ("info", "warning", "error"):
        raise UserError(f"HERMES_LOG_LEVEL is {chosen!r}. Set it to info, warning or error.")
    return chosen.upper()


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record))


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        line = " ".join(fields[name] for name in ("time", "level", "logger", "message"))
        if "run_id" in fields:
            line += f" run_id={fields['run_id']}"
        return f"{line}\n{fields['exception']}" if "exception" in fields else line


def _fields(record: logging.LogRecord) -> dict[str, str]:
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        "message": "".join(letter if letter.isprintable() else " " for letter in _message(record)),
        "source": f"{record.filename}:{record.lineno}",
    }
    if about := getattr(record, "run_id", None) or run_id.get():
        fields["run_id"] = str(about)
    if record.exc_info and record.exc_info[1]:
        fields["exception"] = "\nwhich came from\n".join(map(_without_its_text, _chain(record.exc_info[1])))
    return fields


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] in _OUR_PACKAGES:
        if not record.args or not isinstance(record.args, tuple):
            return record.getMessage()
        return str(record.msg) % tuple(_kind(arg) if isinstance(arg, BaseException) else arg for arg in record.args)
    if record.name == "django.request" and hasattr(record, "status_code"):
        # A path may hold a candidate's name or a one-time link. Its route holds neither.
        match = getattr(getattr(record, "request", None), "resolver_match", None)
        return f"{record.status_code} from {'/' + match.route if match else 'an address with no route'}"
    if not record.args:
        return _OPENING_WORDS.findall(str(record.msg))[0].strip() or "…"
    values = iter(record.args)
    return _PLACEHOLDER.sub(lambda _: _if_impersonal(next(values, None)), str(record.msg))


def _if_impersonal(value: object) -> str:
    return str(value) if isinstance(value, int | float | UUID) else "…"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ if error.__suppress_context__ else error.__context__


def _without_its_text(error: BaseException) -> str:
    """An exception's text often quotes the value that it refused."""
    return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(error.__traceback__))}{_kind(error)}"


def _kind(error: BaseException) -> str:
    codes = (getattr(error, name, None) for name in ("sqlstate", "sqlite_errorname", "errno"))
    return " ".join([type(error).__name__, *(f"[{code}]" for code in codes if code)])
