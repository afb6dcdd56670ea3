import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import requests

from tests.conftest import BACKEND_JOB, wait_until


class Gates:
    """The test's side of the launcher's gates. A run's gates go by its posting's company."""

    def __init__(self, folder):
        self.folder = folder

    def hold(self, name, point):
        (self.folder / f"{name} {point} held").touch()

    def release(self, name="*", point="*"):
        for held in self.folder.glob(f"{name} {point} held"):
            held.unlink()

    def visits(self, name, point):
        return len(list(self.folder.glob(f"{name} {point} visit *")))

    def wait_for(self, name, point):
        wait_until(lambda: self.visits(name, point))


class Server:
    def __init__(self, environment):
        command = [sys.executable, "-m", "tests.faults.launcher", "serve", "--port", "0"]
        self.process = subprocess.Popen(
            command,
            cwd=Path(__file__).parents[2],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = []
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)

    def wait_for_line(self, text):
        return wait_until(lambda: next((line for line in self.lines if text in line), None))

    def request(self, method, path, **options):
        with requests.Session() as session:
            session.trust_env = False
            return session.request(method, self.wait_for_line("Hermes Resume is at").split()[-1] + path, **options)

    def submit(self, company, key):
        posting = BACKEND_JOB.model_dump(mode="json") | {"company_name": company}
        return self.request("POST", "/api/job-descriptions", json=posting, headers={"Authorization": f"Bearer {key}"})

    def kill(self):
        """The engine's processes share the pipe, so this returns only once they are gone too."""
        self.process.kill()
        self.process.wait()
        self._reader.join()


@pytest.fixture
def gates(tmp_path):
    return Gates(tmp_path)


@pytest.fixture
def serve(transactional_db, gates, settings):
    started = []

    def serve(processes=1, **environment):
        started.append(Server({"TEST_GATES": str(gates.folder), "TEST_PROCESSES": str(processes), **environment}))
        return started[-1]

    yield serve
    for server in started:
        server.kill()
        print(*server.lines, sep="")
    # The queue remembers the newest version that it has seen, and warns any later test's worker that is older.
    for path in settings.DATA_DIR.glob("queue.sqlite3*"):
        path.unlink()
