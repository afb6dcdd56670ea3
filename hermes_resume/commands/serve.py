import errno
import gc
import os
import socket
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import click

from hermes_resume.commands._database import explaining_no_database, open_database
from hermes_resume.commands._embedding import prepare_embedding_model
from hermes_resume.commands._stopping import until_stopped
from pool.errors import UserError

HOST = "127.0.0.1"
# On SQLite it is the same on every start, so that runs which a crash interrupted resume at once.
EXECUTOR_ID = "serve"
# Waitress stores a whole body before Django can refuse it.
MAX_BODY_BYTES = 64 * 1024 * 1024


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port.")
@click.option("--host", default=HOST, show_default=True, help="The address to listen on. 0.0.0.0 is every address.")
@click.option("--worker/--no-worker", default=True, help="With --no-worker, runs wait for `hermes-resume worker`.")
def command(port: int, host: str, worker: bool) -> None:
    """Start the web server and a worker."""
    prepare_embedding_model()
    run_server(port, _announce, host=host, worker=worker)


def _announce(base_url: str) -> None:
    from hermes_resume.accounts.first_account import set_up_path

    click.echo(f"Hermes Resume is at {base_url}")
    if path := set_up_path():
        click.echo(f"Create the first account at {base_url}{path}")


def run_server(port: int, announce: Callable[[str], None], *, host: str = HOST, worker: bool = True) -> None:
    """Serve until Ctrl-C or SIGTERM. `announce` gets the base URL, with no trailing slash, once it is listening."""
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application
    from waitress.server import create_server

    with until_stopped(), _executor_id() as executor_id, _listen(host, port) as listener:
        open_database()
        from hermes_resume.queue.worker.lifecycle import working

        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            max_request_body_size=MAX_BODY_BYTES,
            **settings.PROXY_OPTIONS,
        )
        # Before any work is in hand: Python can swallow a stop that arrives in the middle of an import.
        settle_in()
        with working(executor_id) if worker else nullcontext():
            with explaining_no_database():
                announce(settings.PUBLIC_URL or _address_of(listener))
            server.run()


def settle_in() -> None:
    """Import every view, and exempt all that is loaded from garbage collection, which would stall a page to scan it."""
    from django.urls import reverse

    reverse("home")
    gc.freeze()


@contextmanager
def _executor_id() -> Iterator[str]:
    """A second server with the same id would take the first one's runs for abandoned."""
    from django.conf import settings
    from filelock import FileLock, Timeout

    if not settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"):
        yield f"{EXECUTOR_ID}-{uuid.uuid4()}"
        return
    with explaining_no_database():
        try:
            held = FileLock(settings.DATA_DIR / "serve.lock").acquire(blocking=False)
        except Timeout:
            raise UserError(
                f"Another server is already using the data in {settings.DATA_DIR}. "
                "Stop it first, or set HERMES_DATA_DIR to another folder."
            ) from None
    with held:
        yield EXECUTOR_ID


def _address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": HOST, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise UserError(f"Can't listen on {host!r}: it is no name or address. Choose another with --host.") from None
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise UserError(f"Can't listen on {host}: it isn't this machine's. Choose another with --host.") from None
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(f"Can't listen on port {port}: {cause}. Choose another with --port.") from None
