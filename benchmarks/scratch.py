"""What the scale benchmarks share: a throwaway site with the example candidate, its processes, and their figures."""

import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click
import psycopg

from hermes_resume.commands._database import open_database
from hermes_resume.demo import CANDIDATE_DIR, POSTINGS_FILE
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.engine.values.posting import Posting
from pool.folder import read_candidate
from scripts.scratch_postgres import running_postgres

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from pool.models import Candidate

MANAGE = Path(__file__).parents[1] / "manage.py"
_POLL_SECONDS = 0.1

postgres_option = click.option("--postgres", is_flag=True, help="Use a temporary PostgreSQL instead of SQLite.")


@contextmanager
def scratch_site(postgres: bool) -> Iterator[tuple["Candidate", "User"]]:
    """Yield the example candidate and their operator."""
    with scratch_database(postgres):
        yield _example_candidate()


@contextmanager
def scratch_database(postgres: bool) -> Iterator[None]:
    """Neither the user's database nor their model is touched. Import models only inside the block."""
    # So that the folder, the database and the children go with this process.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for name in [name for name in os.environ if name.startswith("HERMES_")]:
        del os.environ[name]
    with ExitStack() as stack:
        os.environ["DJANGO_SETTINGS_MODULE"] = "hermes_resume.settings"
        os.environ["HERMES_DATA_DIR"] = stack.enter_context(TemporaryDirectory(prefix="hermes-benchmark-"))
        if postgres:
            os.environ["HERMES_DATABASE_URL"] = stack.enter_context(_durable_postgres())
        open_database()
        yield


@contextmanager
def _durable_postgres() -> Iterator[str]:
    with running_postgres() as server:
        url = server.url("hermes")
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute("ALTER SYSTEM SET fsync = on")
            connection.execute("SELECT pg_reload_conf()")
        yield url


def _example_candidate() -> tuple["Candidate", "User"]:
    from django.contrib.auth.models import User

    from hermes_resume.accounts.models import Membership, Role
    from pool.revisions import create_candidate

    user = User.objects.create_user("operator")
    candidate = create_candidate("example", read_candidate(CANDIDATE_DIR).inputs, author=user.username)
    Membership.objects.create(user=user, candidate=candidate, role=Role.OPERATOR)
    return candidate, user


@contextmanager
def started(*arguments: str, log: Path) -> Iterator[subprocess.Popen[str]]:
    """Run a subcommand on the scratch site, with its standard error added to `log`."""
    command = [sys.executable, str(MANAGE), *arguments]
    with log.open("a") as errors, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as child:
        try:
            yield child
        finally:
            child.terminate()


@contextmanager
def serving(log: Path) -> Iterator[tuple[subprocess.Popen[str], str]]:
    """Yield a server on a free port, and its address."""
    with started("serve", "--port", "0", log=log) as server:
        assert server.stdout
        if not (announcement := server.stdout.readline()):
            raise click.ClickException(f"The server didn't start.\n{log.read_text()}")
        yield server, announcement.split()[-1]


def wait_until(condition: Callable[[], bool], children: Sequence[subprocess.Popen[str]], log: Path) -> None:
    while not condition():
        if any(child.poll() is not None for child in children):
            raise click.ClickException(f"A process stopped early.\n{log.read_text()[-3000:]}")
        time.sleep(_POLL_SECONDS)


def wait_for_runs(workers: Sequence[subprocess.Popen[str]], log: Path) -> None:
    from hermes_resume.runs.models import Run

    wait_until(lambda: not Run.objects.unfinished().exists(), workers, log)


def good_fit() -> Posting:
    return read_posting_files([POSTINGS_FILE])[0]


def numbered(posting: Posting, number: int) -> Posting:
    """A text of its own, so that it is no duplicate and is in no cache."""
    return posting.model_copy(update={"job_description": f"{posting.job_description}\n\nReference {number}"})


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]
