"""A real PostgreSQL of the tests' own. `python -m tests.postgres ARGUMENTS` runs pytest on one."""

import os
import subprocess
import sys

import pytest

from scripts.scratch_postgres import running_postgres


@pytest.fixture(scope="session")
def postgres():
    """Shared, so a test that stops it must start it again."""
    with running_postgres() as server:
        yield server


if __name__ == "__main__":
    with running_postgres() as server:
        environment = os.environ | {"HERMES_TEST_DATABASE_URL": server.url("hermes")}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", "--reuse-db", *sys.argv[1:]], env=environment))
