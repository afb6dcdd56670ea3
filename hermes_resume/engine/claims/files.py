"""Claims from a JSON Lines file."""

from pathlib import Path

from pydantic import BaseModel, Field, StrictInt, StrictStr, ValidationError

from hermes_resume.engine.posting.files.reading import numbered_lines
from pool.errors import FileProblemsError, Problem, refusal, stop_if_too_many
from pool.file_text import file_text

MAX_FILE_MEGABYTES = 50
_LINE_FORMAT = 'Put one claim on each line, as {"id": "a", "evidence": ["..."], "claim": "..."}.'
_EXPECTED = {"id": "text or a whole number", "evidence": "a list of texts", "claim": "text"}


class Claim(BaseModel):
    id: StrictStr | StrictInt
    evidence: list[StrictStr] = Field(fail_fast=True)
    claim: StrictStr


def read_claims(path: Path) -> list[Claim]:
    claims, problems = [], []
    for number, line in numbered_lines(_read_text(path)):
        try:
            claims.append(Claim.model_validate_json(line))
        except ValidationError as error:
            problems += [Problem(str(path), number, cause, _LINE_FORMAT) for cause in _causes(error)]
            stop_if_too_many(problems)
    if not claims and not problems:
        problems.append(Problem(str(path), None, "The file is empty.", _LINE_FORMAT))
    if problems:
        raise FileProblemsError(problems)
    return claims


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size <= MAX_FILE_MEGABYTES * 2**20:
            return file_text(path.read_bytes(), str(path))
        cause, fix = f"The file is larger than {MAX_FILE_MEGABYTES} MB.", "Split it into smaller files."
    except OSError as error:
        cause, fix = f"The file can't be read: {error.strerror}.", "Check its name and permissions."
    raise refusal(str(path), None, cause, fix)


def _causes(error: ValidationError) -> list[str]:
    causes = []
    for detail in error.errors():
        if not detail["loc"]:
            causes.append(
                "The line isn't valid JSON." if detail["type"] == "json_invalid" else "The line isn't a JSON object."
            )
        elif detail["type"] == "missing":
            causes.append(f"The line has no {detail['loc'][0]}.")
        else:
            field = str(detail["loc"][0])
            causes.append(f"{field} isn't {_EXPECTED[field]}.")
    return list(dict.fromkeys(causes))
