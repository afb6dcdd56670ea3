from pathlib import Path

import click
import django

from hermes_resume.commands._database import explaining_no_database


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Write the whole database to the new zip FILE. The server can go on running."""
    django.setup()
    from hermes_resume.backups.backup import back_up

    with explaining_no_database():
        manifest = back_up(file)
    click.echo(f"Backed up {manifest.rows:,} rows to {file}. It isn't encrypted, so keep it somewhere private.")
