import click

from hermes_resume.commands._database import open_database


@click.command()
@click.argument("username")
@click.option("--url", default="http://127.0.0.1:8000", show_default=True, help="Where people reach the server.")
def command(username: str, url: str) -> None:
    """Print a one-time link at which USERNAME chooses a new password, and lift any lock-out."""
    open_database()
    from hermes_resume.accounts.passwords import start_reset

    path = start_reset(username)
    click.echo("This link works once, for a day. The old password works until it is used.", err=True)
    click.echo(f"{url.rstrip('/')}{path}")
