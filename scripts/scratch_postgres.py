"""A temporary PostgreSQL on loopback, for tests and benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

from scripts.postgres import find_postgres

# PostgreSQL refuses to run as root.
OWNER = "nobody" if os.name == "posix" and os.geteuid() == 0 else None


class Postgres:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._password = secrets.token_hex()
        self._is_running = False
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(self._password)
        if OWNER:
            shutil.chown(folder, OWNER)
            shutil.chown(folder / "password", OWNER)
        self._run("initdb", "-U", "hermes", "-A", "password", "--pwfile=password", "-E", "UTF8", "--locale=C", "-N")
        with (folder / "data" / "postgresql.conf").open("a") as configuration:
            configuration.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n"
            )

    def url(self, name: str) -> str:
        """Make an empty database, in place of any of that name, and return its URL."""
        server = f"postgresql://hermes:{self._password}@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            for statement in ("DROP DATABASE IF EXISTS {} WITH (FORCE)", "CREATE DATABASE {}"):
                connection.execute(sql.SQL(statement).format(sql.Identifier(name)))
        return f"{server}/{name}"

    def start(self) -> None:
        if not self._is_running:
            self._run("pg_ctl", "start", "--wait", "--log=log")
            self._is_running = True

    def stop(self) -> None:
        if self._is_running:
            self._run("pg_ctl", "stop", "--wait", "--mode=fast")
            self._is_running = False

    def _run(self, program: str, *arguments: str) -> None:
        programs = find_postgres()
        assert programs, "PostgreSQL isn't installed. `make test` installs it, or says how to."
        command: list[str | Path] = [programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=OWNER, stdout=subprocess.DEVNULL, check=True)


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory(prefix="hermes-postgres-") as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            server.stop()
