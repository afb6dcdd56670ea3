import time
import uuid

import click

from hermes_resume.commands._database import open_database
from hermes_resume.commands._stopping import until_stopped


@click.command()
def command() -> None:
    """Work on queued runs, beside the worker that `serve` has."""
    open_database()
    from hermes_resume.runs.worker import working

    with until_stopped(), working(f"worker-{uuid.uuid4()}"):
        click.echo("Waiting for runs. Press Ctrl-C to stop.", err=True)
        while True:
            time.sleep(3600)
