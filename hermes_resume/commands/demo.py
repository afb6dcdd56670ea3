import os

import click

from hermes_resume.commands._embedding import prepare_embedding_model
from hermes_resume.commands.serve import run_server
from hermes_resume.paths import data_dir


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
def command(port: int) -> None:
    """Start the app with two fictional candidates and their postings, and print a sign-in link.

    A scripted example history follows in the background, unless a model is set.
    The demo keeps its data in a folder of its own, unless HERMES_DATA_DIR names one.
    """
    if not os.environ.get("HERMES_DATA_DIR"):
        real = data_dir()
        os.environ["HERMES_DATA_DIR"] = str(real.with_name(f"{real.name}-demo"))
        os.environ.pop("HERMES_DATABASE_URL", None)
        os.environ.pop("HERMES_PUBLIC_URL", None)
    prepare_embedding_model(try_again=True)
    run_server(port, _load_and_invite)


def _load_and_invite(base_url: str) -> None:
    from django.utils import timezone

    from hermes_resume.accounts.links import sign_in_path
    from hermes_resume.demo.loading import load_demo
    from hermes_resume.engine.llm.endpoint import configured_model

    visitor = load_demo(today=timezone.localdate())
    click.echo(f"The demo's data is in {data_dir()}", err=True)
    if configured_model():
        click.echo("The example history is left out, since it would ask your model about dozens of jobs.", err=True)
    click.echo("Ctrl-C stops the server. This link signs you in once, and each start prints a new one:\n", err=True)
    click.echo(f"{base_url}{sign_in_path(visitor)}")
