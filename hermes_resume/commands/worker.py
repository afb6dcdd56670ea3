import gc
import time
import uuid

import click

from hermes_resume.commands._database import open_database
from hermes_resume.commands._embedding import prepare_embedding_model
from hermes_resume.commands._stopping import until_stopped


@click.command()
@click.option(
    "--processes",
    type=click.IntRange(1, 32),
    help="How many resumes to make at once.  [default: one for each core, up to 4]",
)
def command(processes: int | None) -> None:
    """Work on queued runs and tasks, beside any other workers."""
    with until_stopped():
        open_database()
        prepare_embedding_model()
        from hermes_resume.queue.worker.lifecycle import working

        with working(f"worker-{uuid.uuid4()}", processes):
            # The libraries stay loaded, so garbage collection needn't scan them again and again.
            gc.freeze()
            click.echo("Waiting for runs. Press Ctrl-C to stop.", err=True)
            while True:
                time.sleep(3600)
