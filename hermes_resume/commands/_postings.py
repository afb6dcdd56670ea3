"""What `screen`, `tailor` and `evaluate` share: a candidate folder, posting files, a date and a model."""

import os
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pool.errors import FileProblemsError, Problem

if TYPE_CHECKING:
    from hermes_resume.engine.values.model import ModelSettings
    from hermes_resume.engine.values.posting import Posting
    from pool.schema.inputs import Inputs


def _as_date(_context: click.Context, _option: click.Parameter, moment: datetime | None) -> date:
    return moment.date() if moment else date.today()


candidate_argument = click.argument("candidate", type=click.Path(path_type=Path))
postings_argument = click.argument(
    "posting_files", metavar="POSTING...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
as_of_option = click.option(
    "--as-of",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    callback=_as_date,
    help="The date that licences and recency are judged by. Today if left out.",
)


def read_files(candidate: Path, posting_files: tuple[Path, ...]) -> "tuple[Inputs, list[Posting]]":
    """Raises the problems of the folder and of the postings together."""
    from hermes_resume.commands._confirming import remind_to_confirm
    from hermes_resume.engine.posting.files.reading import read_posting_files
    from pool.folder import read_candidate

    problems: list[Problem] = []
    try:
        folder = read_candidate(candidate)
    except FileProblemsError as error:
        problems += error.problems
    try:
        postings = read_posting_files(posting_files, lambda row: click.echo(f"Left out: {row}", err=True))
    except FileProblemsError as error:
        problems += error.problems
    if problems:
        raise FileProblemsError(problems)
    for hint in folder.hints:
        click.echo(f"Hint: {hint}", err=True)
    remind_to_confirm(folder.inputs, candidate)
    return folder.inputs, postings


def warn_of_expired(postings: "list[Posting]", as_of: date) -> None:
    for posting in postings:
        if posting.has_expired(as_of):
            click.echo(f"Hint: {posting.external_job_id} says that it closed on {posting.valid_through}.", err=True)


def model_if_configured() -> "ModelSettings | None":
    # With nothing set, loading the endpoint's code would only slow the start.
    if not any(name.startswith("HERMES_LLM_") for name in os.environ):
        return None
    from hermes_resume.engine.llm.endpoint import configured_model

    return configured_model()
