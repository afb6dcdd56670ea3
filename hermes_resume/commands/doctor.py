import sys

import click

from hermes_resume.commands._database import NoDatabaseError, open_database


@click.command()
def command() -> None:
    """Check this installation, and say how to mend each fault."""
    try:
        open_database()
    except NoDatabaseError as error:
        _print_line("Database", False, str(error))
        sys.exit(1)
    _print_line("Database", True, "It opens and is up to date.")
    from hermes_resume.health import CHECKS

    healthy = True
    for check in CHECKS:
        finding = check()
        _print_line(*finding)
        healthy &= finding.ok
    sys.exit(0 if healthy else 1)


def _print_line(name: str, ok: bool, message: str) -> None:
    mark = click.style("ok   ", fg="green") if ok else click.style("FAULT", fg="red", bold=True)
    click.echo(f"{mark} {name}: {message}")
