"""Another installation beside the tests' own, reached through the real command."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import environ
from django.db import connections
from django.db.utils import ConnectionHandler

ALIAS = "other"


def environment(folder, url=""):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("HERMES_")}
    chosen = {"HERMES_DATA_DIR": str(folder), "HERMES_DATABASE_URL": url, "HERMES_EMBEDDING": "false"}
    return kept | chosen | {"DJANGO_SETTINGS_MODULE": "hermes_resume.settings"}


def hermes_resume(folder, *arguments, url=""):
    command = [Path(sys.executable).with_name("hermes-resume"), *arguments]
    return subprocess.run(command, env=environment(folder, url), capture_output=True, text=True, check=False)


@contextmanager
def connected(folder, url=""):
    """Its database, for `using(ALIAS)`."""
    settings = environ.Env.db_url_config(url or f"sqlite:///{folder / 'hermes.sqlite3'}")
    connections[ALIAS] = ConnectionHandler({"default": {}, ALIAS: settings})[ALIAS]
    try:
        yield connections[ALIAS]
    finally:
        connections[ALIAS].close()
        del connections[ALIAS]
