from pathlib import Path

import click
import django

from hermes_resume.commands._database import explaining_no_database


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Load the backup FILE into a new, empty database, on SQLite or PostgreSQL."""
    django.setup()
    from hermes_resume.backups.restore import restore

    with explaining_no_database():
        manifest = restore(file)
    click.echo(f"Restored {manifest.rows:,} rows, as they were at {manifest.created_at:%Y-%m-%d %H:%M} UTC.")
