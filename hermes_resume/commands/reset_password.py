import click

from hermes_resume.commands._database import open_database

_LOCAL_URL = "http://127.0.0.1:8000"


@click.command()
@click.argument("username")
@click.option("--url", help=f"Where people reach the server.  [default: HERMES_PUBLIC_URL, or {_LOCAL_URL}]")
def command(username: str, url: str | None) -> None:
    """Print a one-time link at which USERNAME chooses a new password, and lift any lock-out."""
    open_database()
    from django.conf import settings

    from hermes_resume.accounts.links import start_reset

    path = start_reset(username)
    click.echo("This link works once, for a day. The old password works until it is used.", err=True)
    click.echo((url or settings.PUBLIC_URL or _LOCAL_URL).rstrip("/") + path)
