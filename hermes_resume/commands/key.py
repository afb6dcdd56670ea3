import click

from hermes_resume.commands._database import open_database


@click.group()
def command() -> None:
    """Make API keys."""


@command.command()
@click.argument("slug")
@click.option("--scope", type=click.Choice(["ingest", "review", "operate"]), required=True)
@click.option("--name", default="", help="What the key is for, as the settings page will list it.")
def create(slug: str, scope: str, name: str) -> None:
    """Print a new key for the candidate SLUG."""
    open_database()
    from hermes_resume.accounts.keys import create_key
    from pool.revisions import find_candidate

    token = create_key(find_candidate(slug), scope, name=name[:100])
    click.echo("Keep this key now: it is stored only as a hash and can't be shown again.", err=True)
    click.echo(token)
