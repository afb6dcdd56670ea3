import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from hermes_resume.commands._database import open_database
from hermes_resume.commands._stopping import until_stopped
from pool.errors import UserError

HOST = "127.0.0.1"
# The same on every start, so that runs which a crash interrupted resume at once.
EXECUTOR_ID = "serve"
# Waitress stores a whole body before Django can refuse it.
MAX_BODY_BYTES = 64 * 1024 * 1024


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
def command(port: int) -> None:
    """Start the web server and a worker on 127.0.0.1."""
    run_server(port, _announce)


def _announce(base_url: str) -> None:
    from hermes_resume.accounts.first_account import set_up_path

    click.echo(f"Hermes Resume is at {base_url}")
    if path := set_up_path():
        click.echo(f"Create the first account at {base_url}{path}")


def run_server(port: int, announce: Callable[[str], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. `announce` gets the base URL, with no trailing slash, once it is listening."""
    from django.core.wsgi import get_wsgi_application
    from waitress.server import create_server

    with until_stopped(), _only_server(), _listen(port) as listener:
        open_database()
        from hermes_resume.runs.worker import working

        server = create_server(
            get_wsgi_application(), sockets=[listener], threads=8, max_request_body_size=MAX_BODY_BYTES
        )
        with working(EXECUTOR_ID):
            announce(f"http://{HOST}:{listener.getsockname()[1]}")
            server.run()


@contextmanager
def _only_server() -> Iterator[None]:
    """A second server with the same executor id would take the first one's runs for abandoned."""
    from django.conf import settings
    from filelock import FileLock, Timeout

    try:
        held = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise UserError(
            f"Another server is already using the data in {settings.DATA_DIR}. "
            "Stop it first, or set HERMES_DATA_DIR to another folder."
        ) from None
    with held:
        yield


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(f"Can't listen on port {port}: {cause}. Choose another with --port.") from None
