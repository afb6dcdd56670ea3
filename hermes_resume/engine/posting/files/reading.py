"""Postings from files: one in a text, Markdown or HTML file, and one a row in CSV or JSON Lines."""

import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from hermes_resume.engine.posting.files.tables import EmptyRow, is_table, table_rows
from hermes_resume.engine.values.posting import EMPTY_PAGE, Posting
from pool.errors import FileProblemsError, Problem, UserError
from pool.file_text import file_text

MAX_FILE_MEGABYTES = 200
_PAGES = (".html", ".htm")
_TABLES = (".csv", ".tsv")
SUFFIXES = (".txt", ".md", *_PAGES, *_TABLES, ".jsonl")
_WRONG_KIND = ("This isn't a kind of file that holds postings.", "Use .txt, .md, .html, .csv or .jsonl.")
_LINE_FORMAT = 'Put one posting on each line, as {"job_description": "..."}.'

# A line or row's number, which a file of one posting lacks, and what it holds.
Row = tuple[int | None, list[Posting | Problem]]


def read_posting_files(paths: Iterable[Path], left_out: Callable[[Problem], None] | None = None) -> list[Posting]:
    """With `left_out`, empty rows and pages that aren't postings are told to it, and stop no others."""
    found = [item for path in paths for _, items in _rows(read_text(path), path) for item in items]
    postings = [item for item in found if isinstance(item, Posting)]
    problems = [item for item in found if isinstance(item, Problem)]
    if left_out and postings and all(isinstance(problem, EmptyRow | OtherPage) for problem in problems):
        for problem in problems:
            left_out(problem)
    elif problems:
        raise FileProblemsError(problems)
    return postings


def read_upload(content: bytes, name: str) -> Iterator[Row]:
    path = Path(name)
    if path.suffix.lower() not in SUFFIXES:
        return _rows(Problem(name, None, *_WRONG_KIND), path)
    return _rows(_decoded(content, path), path)


class OtherPage(Problem):
    """A sign-in page or the like, where a posting should be."""


def _rows(text: str | Problem, path: Path) -> Iterator[Row]:
    # Imported late, so that a command's help doesn't wait for the readers to load.
    from hermes_resume.engine.posting.other_pages import why_not_a_posting

    for number, items in _unchecked_rows(text, path):
        why = isinstance(items[0], Posting) and why_not_a_posting(items[0].job_description, items[0].title)
        yield number, [OtherPage(str(path), number, why, "")] if why else items


def _unchecked_rows(text: str | Problem, path: Path) -> Iterator[Row]:
    suffix = path.suffix.lower()
    if isinstance(text, Problem):
        yield text.line, [text]
    elif suffix == ".jsonl":
        yield from ((number, list(read_line(line, path, number))) for number, line in numbered_lines(text))
    elif suffix in _TABLES or (suffix == ".txt" and is_table(text)):
        yield from _read_table(text, path)
    elif suffix in _PAGES:
        yield None, list(_read_page(text, path))
    else:
        yield None, list(_validated({"job_description": text, "external_job_id": path.stem}, path, None))


def _read_table(text: str, path: Path) -> Iterator[Row]:
    row = None
    for row in table_rows(text, str(path)):
        if isinstance(row, Problem):
            yield row.line, [row]
        else:
            number, fields = row
            yield number, list(_identified(fields, path, number))
    if row is None:
        yield None, [Problem(str(path), None, "The file has only its header.", "Put one posting in each row.")]


def _read_page(text: str, path: Path) -> Iterator[Posting | Problem]:
    # Imported late, so that other files don't wait for an HTML parser to load.
    from hermes_resume.engine.posting.files.web_pages import MAX_PAGE_MEGABYTES, read_page

    fix = "Copy the posting from your browser into a .txt file."
    if len(text) > MAX_PAGE_MEGABYTES * 2**20:
        yield Problem(str(path), None, f"The page is larger than {MAX_PAGE_MEGABYTES} MB.", fix)
        return
    try:
        yield from _validated({**read_page(text), "external_job_id": path.stem}, path, None)
    except UserError as error:
        if str(error) == EMPTY_PAGE:
            yield Problem(str(path), None, "The page has no text: it probably loads the posting with a script.", fix)
        else:
            yield Problem(str(path), None, str(error), "")


def read_text(path: Path) -> str | Problem:
    def problem(cause: str, fix: str) -> Problem:
        return Problem(str(path), None, cause, fix)

    if path.is_dir():
        return problem("This is a folder.", f"Name the files in it, such as {path / '*.txt'}.")
    if path.suffix.lower() not in SUFFIXES:
        return problem(*_WRONG_KIND)
    try:
        if path.stat().st_size > MAX_FILE_MEGABYTES * 2**20:
            return problem(f"The file is larger than {MAX_FILE_MEGABYTES} MB.", "Split it into smaller files.")
        return _decoded(path.read_bytes(), path)
    except OSError as error:
        return problem(f"The file can't be read: {error.strerror}.", "Check its name and permissions.")


def _decoded(content: bytes, path: Path) -> str | Problem:
    try:
        text = file_text(content, str(path))
    except FileProblemsError as error:
        return error.problems[0]
    if not text.strip():
        return Problem(str(path), None, "The file is empty.", "Put a posting in it, or leave it out.")
    return text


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
    yield from _identified(body, path, number)


def _identified(body: dict[str, object], path: Path, number: int) -> Iterator[Posting | Problem]:
    given_id = body.get("external_job_id")
    nested_id = job.get("id") if isinstance(job := body.get("job"), dict) else None
    if (given_id is None or not str(given_id).strip()) and not nested_id:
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
