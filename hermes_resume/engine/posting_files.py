"""Postings from files: one in a text, Markdown or HTML file, and one a line in JSON Lines."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hermes_resume.engine.values.posting import MAX_POSTING_LENGTH, Posting, is_empty_page
from pool.errors import FileProblemsError, Problem

MAX_FILE_MEGABYTES = 200
_PAGES = {".html", ".htm"}
_ONE_POSTING = {".txt", ".md", *_PAGES}
_LINE_FORMAT = 'Put one posting on each line, as {"job_description": "..."}.'


def read_posting_files(paths: Iterable[Path]) -> list[Posting]:
    found = [item for path in paths for item in _read_file(path)]
    if problems := [item for item in found if isinstance(item, Problem)]:
        raise FileProblemsError(problems)
    return [item for item in found if isinstance(item, Posting)]


def _read_file(path: Path) -> Iterator[Posting | Problem]:
    text = read_text(path)
    if isinstance(text, Problem):
        yield text
    elif path.suffix.lower() == ".jsonl":
        for number, line in numbered_lines(text):
            yield from read_line(line, path, number)
    elif path.suffix.lower() in _PAGES and len(text) <= MAX_POSTING_LENGTH and is_empty_page(text):
        cause = "The page has no text: it probably loads the posting with a script."
        yield Problem(str(path), None, cause, "Copy the posting from your browser into a .txt file.")
    else:
        yield from _validated({"job_description": text, "external_job_id": path.stem}, path, None)


def read_text(path: Path) -> str | Problem:
    def problem(cause: str, fix: str, line: int | None = None) -> Problem:
        return Problem(str(path), line, cause, fix)

    if path.is_dir():
        return problem("This is a folder.", f"Name the files in it, such as {path / '*.txt'}.")
    if path.suffix.lower() not in {".jsonl", *_ONE_POSTING}:
        return problem("This isn't a kind of file that holds postings.", "Use .txt, .md, .html or .jsonl.")
    try:
        if path.stat().st_size > MAX_FILE_MEGABYTES * 2**20:
            return problem(f"The file is larger than {MAX_FILE_MEGABYTES} MB.", "Split it into smaller files.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        return problem(f"The file can't be read: {error.strerror}.", "Check its name and permissions.")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        return problem("The file isn't UTF-8 text.", "Save it again with the UTF-8 encoding.", line)
    return text if text.strip() else problem("The file is empty.", "Put a posting in it, or leave it out.")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # Not splitlines(), which also breaks at separators that JSON allows inside a string.
    return ((number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip())


def read_line(line: str, path: Path, number: int) -> Iterator[Posting | Problem]:
    try:
        body = json.loads(line)
    except (ValueError, RecursionError) as error:
        detail = f" ({error.msg} at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        yield Problem(str(path), number, f"The line isn't valid JSON{detail}.", _LINE_FORMAT)
        return
    if not isinstance(body, dict):
        yield Problem(str(path), number, "The line isn't a JSON object.", _LINE_FORMAT)
        return
    given_id = body.get("external_job_id")
    if given_id is None or not str(given_id).strip():
        body["external_job_id"] = f"{path.stem}-{number}"
    yield from _validated(body, path, number)


def _validated(body: dict[str, object], path: Path, line: int | None) -> Iterator[Posting | Problem]:
    try:
        yield Posting.model_validate(body)
    except ValidationError as error:
        yield from (Problem(str(path), line, *_cause_and_fix(detail)) for detail in error.errors())


def _cause_and_fix(detail: ErrorDetails) -> tuple[str, str]:
    field = detail["loc"][0] if detail["loc"] else "A key"
    match detail["type"]:
        case "missing":
            return f"The posting has no {field}.", _LINE_FORMAT
        case "string_too_long" | "too_long":
            return (
                f"{field} is longer than {detail['ctx']['max_length']:,} characters.",
                "Keep only the posting itself.",
            )
        case "value_error":
            return str(detail["ctx"]["error"]), "Fill in job_description."
        case _:
            return f"{field} isn't text.", "Give it as a JSON string of valid Unicode."
