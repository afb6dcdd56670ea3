import sys

import click

from hermes_resume.commands._database import NoDatabaseError, open_database
from hermes_resume.commands._embedding import embedding_problem
from hermes_resume.language.embedding_model import model_folder
from pool.errors import UserError


@click.command()
def command() -> None:
    """Check this installation, and say how to mend each fault."""
    try:
        open_database()
    except NoDatabaseError as error:
        _print_line("Database", False, str(error))
        sys.exit(1)
    _print_line("Database", True, "It opens and is up to date.")
    from hermes_resume.commands._doctor_checks import CHECKS

    healthy = True
    for check in (_check_embedding_model, *CHECKS):
        name, ok, message = check()
        _print_line(name, ok, message)
        healthy &= ok
    sys.exit(0 if healthy else 1)


def _check_embedding_model() -> tuple[str, bool, str]:
    try:
        problem = embedding_problem(try_again=True)
    except UserError as error:
        problem = str(error)
    folder = model_folder()
    state = f"Its files in {folder} match their checksums." if folder else "It is off, so shared words rank the facts."
    return "Embedding model", not problem, problem or state


def _print_line(name: str, ok: bool, message: str) -> None:
    mark = click.style("ok   ", fg="green") if ok else click.style("FAULT", fg="red", bold=True)
    click.echo(f"{mark} {name}: {message}")
